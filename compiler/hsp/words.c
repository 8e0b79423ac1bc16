// The vocabulary. A command that is missing here is skipped like any other, but must be feared to
// write every variable that it is given.
#include "hsp/words.h"

#include "animc_scene.h"

#include <string.h>

const HspConstant hsp_modes[] = {
    {"HIDE", ANIMC_OBJ_HIDE},
    {"TREE", ANIMC_OBJ_TREE},
    {"XFRONT", ANIMC_OBJ_XFRONT},
    {"UVANIM", ANIMC_OBJ_UVANIM},
    {"UVANIM_1SHOT", ANIMC_OBJ_UVANIM_1SHOT},
    {"MOVE", ANIMC_OBJ_MOVE},
    {"FLIP", ANIMC_OBJ_FLIP},
    {"BORDER", ANIMC_OBJ_BORDER},
    {"2D", ANIMC_OBJ_2D},
    {"TIMER", ANIMC_OBJ_TIMER},
    {"SORT", ANIMC_OBJ_SORT},
    {"STATIC", ANIMC_OBJ_STATIC},
    {"GRAVITY", ANIMC_OBJ_GRAVITY},
    {"LATE", ANIMC_OBJ_LATE},
    {"FIRST", ANIMC_OBJ_FIRST},
    {"STAND", ANIMC_OBJ_STAND},
    {"GROUND", ANIMC_OBJ_GROUND},
    {"LAND", ANIMC_OBJ_LAND},
    {"LOOKAT", ANIMC_OBJ_LOOKAT},
    {"BOUND", ANIMC_OBJ_BOUND},
    {"ALIEN", ANIMC_OBJ_ALIEN},
    {"WALKCLIP", ANIMC_OBJ_WALKCLIP},
    {"EMITTER", ANIMC_OBJ_EMITTER},
    {NULL, 0},
};

const char *const hsp_groups[] = {"pos", "ang", "scale", "dir", "efx", "work", "angr"};
const char *const hsp_fields[] = {"MODE", "FLAG", "SHADE", "TIMER", "MYGROUP", "COLGROUP"};

const char hsp_prelude[] = "#const global FLAG_ENTRY 1\n"
                           "#const global FLAG_VISIBLE 2\n"
                           "#const global FLAG_MOVING 4\n"
                           "#const global HGOBJ_CAMERA 0\n"
                           "#const global HGOBJ_LIGHT 1\n"
                           "#const global MOVEMODE_LINEAR 0\n"
                           "#const global MOVEMODE_SPLINE 1\n"
                           "#const global MOVEMODE_LINEAR_REL 2\n"
                           "#const global MOVEMODE_SPLINE_REL 3\n"
                           "#const global MOVEMODE_FROMWORK 16\n"
                           "#const global SYSREQ_MAXOBJ 2\n"
                           "#const global SYSREQ_THROUGHFLAG 27\n"
                           "#const global __hsp30__ 1\n"
                           "#const global __hspver__ $3210\n"
                           "#const global double M_PI 3.14159265358979323846\n"
                           "#define global ctype deg2rad(%1) (0.017453292519943295*(%1))\n"
                           "#define global ctype rad2deg(%1) (57.29577951308232*(%1))\n"
                           "#define global and &\n"
                           "#define global or |\n"
                           "#define global xor ^\n"
                           "#define global not !\n";

typedef struct Family {
    const char *names; // between single blanks
    HspWord word;
} Family;

// Each name gets the same word.
static const Family alike[] = {
    {"mes print pos color boxf line pset circle font sysfont title cls redraw screen buffer bgscr "
     "gsel gmode gcopy gzoom grect grotate gsquare gradf picload celload celdiv celput bmpsave "
     "palette palcolor hsvcolor syscolor width mouse dialog randomize mmload mmplay mmstop mci "
     "chdir mkdir delete exist bsave bcopy exec logmes assert objsize objmode objprm clrobj run "
     "hgini hgbye hgsetbg clscolor clstex clsblur settex texload texload2 texmake texcls texmes "
     "texopt texdel setfont fprt falpha setuv setsizef setcolor setbg setreq modelshade "
     "objimage objenable objskip objsel groll pget chgdisp mmvol sendmsg noteadd notedel notesave "
     "modelorder modelmovef cammode objlight objchild findobj hgcapture hgrect hgrotate hgline "
     "dmmini dmmbye dmmload dmmplay dmmstop dmmvol dmmpan dmmloop dmmreset delmodel fv2str",
     {ACT_ENGINE, 0, 0}},
    {"stick getkey input chkbox combox listbox poke wpoke lpoke memcpy memset noteget notesel "
     "dirlist sdim strrep getcoli nextobj getanim hggetreq hggettime objgetv objgetfv str2fv "
     "getobjmodel getobjmode dmmstat getstr",
     {ACT_ENGINE, 0, 0x1}},
    {"bload", {ACT_ENGINE, 0, 0x2}},
    {"getpos getang getangr getscale getdir getefx getwork getposi getscalei getdiri getefxi "
     "getworki",
     {ACT_ENGINE, 0, 0xE}},
    {"wait await hgsync", {ACT_PAUSE, 0, 0}},
    {"hgdraw", {ACT_DRAW, 0, 0}},
    {"onkey onclick onexit onerror oncmd button", {ACT_HANDLER, 0, 0}},
    {"dup dupptr mref", {ACT_ALIAS, 0, 0x3}},
    {"newemit", {ACT_UNSUPPORTED, 0, 0x1}},
    {"delemit setobjemit hgemit emit_size emit_speed emit_angmul emit_angopt emit_model "
     "emit_event emit_point emit_lifetime emit_group",
     {ACT_UNSUPPORTED, 0, 0}},
    {"event_suicide", {ACT_EVENT_FOREIGN, 0, 0}},
    {"addplate addsplate addbox addmesh addline addeprim adddxf addobaq3d",
     {ACT_MODEL, HSP_MODEL_PLAIN, 0x1}},
    {"sellpos sellang sellcolor selcint", {ACT_SELECT_OTHER, 0, 0}},
    {"objsetv objsetfv objaddfv hgreset", {ACT_SCENE_OTHER, 0, 0}},
    {"refstr strsize looplev sublev iparam wparam lparam hwnd hdc hinstance hspstat "
     "hspver err thismod mousex mousey mousew notemax notesize rnd gettime ginfo sysinfo dirinfo "
     "objinfo noteinfo peek wpeek lpeek strlen instr strmid strf str strtrim getpath vartype "
     "varuse varptr logf expf length2 length3 length4 dir_cur dir_exe dir_win dir_sys "
     "dir_cmdline dir_desktop dir_mydoc ginfo_mx ginfo_my ginfo_act ginfo_sel ginfo_wx1 ginfo_wy1 "
     "ginfo_wx2 ginfo_wy2 ginfo_vx ginfo_vy ginfo_sizex ginfo_sizey ginfo_winx ginfo_winy "
     "ginfo_mesx ginfo_mesy ginfo_r ginfo_g ginfo_b ginfo_paluse ginfo_dispx ginfo_dispy ginfo_cx "
     "ginfo_cy ginfo_intid ginfo_newid ginfo_sx ginfo_sy __line__ __file__ __date__ __time__",
     {ACT_RUN_TIME, 0, 0}},
    {"loop", {ACT_CLOSE, ACT_REPEAT, 0}},
    {"wend", {ACT_CLOSE, ACT_WHILE, 0}},
    {"next", {ACT_CLOSE, ACT_FOR, 0}},
    {"until", {ACT_CLOSE, ACT_DO, 0}},
    {"swend", {ACT_CLOSE, ACT_SWITCH, 0}},
    {"if", {ACT_IF, 0, 0}},
    {"else", {ACT_ELSE, 0, 0}},
    {"repeat", {ACT_REPEAT, 0, 0}},
    {"foreach", {ACT_FOREACH, 0, 0}},
    {"while", {ACT_WHILE, 0, 0}},
    {"for", {ACT_FOR, 0, 0x1}},
    {"do", {ACT_DO, 0, 0}},
    {"switch", {ACT_SWITCH, 0, 0}},
    {"gosub", {ACT_GOSUB, 0, 0}},
    {"on exgoto", {ACT_ON, 0, 0}},
    {"newevent", {ACT_NEWEVENT, 0, 0x1}},
    {"delevent", {ACT_DELEVENT, 0, 0}},
    {"event_wait", {ACT_EVENT_WAIT, 0, 0}},
    {"event_wwait", {ACT_EVENT_WWAIT, 0, 0}},
    {"event_jump", {ACT_EVENT_JUMP, 0, 0}},
    {"event_addtarget", {ACT_EVENT_ADDTARGET, 0, 0}},
    {"event_delobj", {ACT_EVENT_DELOBJ, 0, 0}},
    {"event_uv", {ACT_EVENT_UV, 0, 0}},
    {"event_regobj", {ACT_EVENT_REGOBJ, 0, 0}},
    {"event_objact", {ACT_EVENT_OBJACT, 0, 0}},
    {"event_eprim", {ACT_EVENT_EPRIM, 0, 0}},
    {"event_aim", {ACT_EVENT_AIM, 0, 0}},
    {"addxanim", {ACT_ADDXANIM, 0, 0}},
    {"modelspeed", {ACT_MODELSPEED, 0, 0}},
    {"modelcols", {ACT_MODELCOLS, 0, 0}},
    {"setuvanim", {ACT_SETUVANIM, 0, 0}},
    {"regobj", {ACT_REGOBJ, 0, 0x1}},
    {"delobj", {ACT_DELOBJ, 0, 0}},
    {"setobjmode", {ACT_SETOBJMODE, 0, 0}},
    {"setobjmodel", {ACT_SETOBJMODEL, 0, 0}},
    {"setevent", {ACT_SETEVENT, 0, 0}},
    {"setcoli", {ACT_SETCOLI, 0, 0}},
    {"setcolscale", {ACT_SETCOLSCALE, 0, 0}},
    {"objact", {ACT_OBJACT, 0, 0}},
    {"objspeed", {ACT_OBJSPEED, 0, 0}},
    {"setborder", {ACT_SETBORDER, 0, 0}},
    {"hgsetreq", {ACT_HGSETREQ, 0, 0}},
    {"hgprm", {ACT_HGPRM, 0, 0}},
    {"selmoc", {ACT_SELECT, HSP_ANY_GROUP, 0}},
    {"cnt", {ACT_COUNTER, 0, 0}},
};

// The detail counts up from name to name.
static const Family counted[] = {
    {"dim ddim", {ACT_DIM, 0, 0x1}},
    {"fvset fvseti fvadd fvsub fvmul fvdiv fvmin fvmax fvouter fvface fvinner fvunit fvdir",
     {ACT_VECTOR, FV_SET, 0x1}},
    {"stat refdval", {ACT_RESULT, 0, 0}},
    {"case default", {ACT_CASE, 0, 0}},
    {"break continue _break _continue swbreak return goto end stop", {ACT_LEAVE, FLOW_BREAK, 0}},
    {"event_setpos event_setang event_setscale event_setdir event_setefx event_setwork "
     "event_setangr",
     {ACT_EVENT_SET, ANIMC_POS, 0}},
    {"event_addpos event_addang event_addscale event_adddir event_addefx event_addwork "
     "event_addangr",
     {ACT_EVENT_ADD, ANIMC_POS, 0}},
    {"event_pos event_ang event_scale event_dir event_efx event_work event_angr",
     {ACT_EVENT_TWEEN, ANIMC_POS, 0}},
    {"event_wpos event_wang event_wscale event_wdir event_wefx",
     {ACT_EVENT_WORK_TWEEN, ANIMC_POS, 0}},
    {"event_prmon event_prmoff event_prmset", {ACT_EVENT_FIELD, ANIMC_BITS_ON, 0}},
    {"addspr addxfile", {ACT_MODEL, HSP_MODEL_SPRITE, 0x1}},
    {"setpos setang setscale setdir setefx setwork setangr", {ACT_SET, ANIMC_POS, 0}},
    {"addpos addang addscale adddir addefx addwork addangr", {ACT_ADD, ANIMC_POS, 0}},
    {"selpos selang selscale seldir selefx selwork", {ACT_SELECT, ANIMC_POS, 0}},
    {"selcpos selcang", {ACT_SELECT_CAMERA, ANIMC_POS, 0}},
    {"objset1 objset2 objset3", {ACT_OBJSET, 1, 0}},
    {"objsetf1 objsetf2 objsetf3", {ACT_OBJSET, 1, 0}},
    {"objset1r objset2r objset3r", {ACT_OBJSET, 1 + HSP_OBJSET_STEPS, 0}},
    {"objadd1 objadd2 objadd3", {ACT_OBJSET, 1 + HSP_OBJSET_ADDS, 0}},
    {"objaddf1 objaddf2 objaddf3", {ACT_OBJSET, 1 + HSP_OBJSET_ADDS, 0}},
    {"objadd1r objadd2r objadd3r", {ACT_OBJSET, 1 + HSP_OBJSET_ADDS + HSP_OBJSET_STEPS, 0}},
    {"int double abs absf sqrt sin cos tan atan powf limit limitf length",
     {ACT_FUNCTION, FN_INT, 0}},
};

static void add_family(Arena *arena, HspText *text, Family family, unsigned step) {
    for (const char *name = family.names; *name != '\0'; family.word.detail += step) {
        size_t length = strcspn(name, " ");
        hsp_intern(arena, text, (Str){name, length});
        VEC_PUSH(arena, &text->words, family.word);
        name += length + (name[length] == ' ');
    }
}

void hsp_add_words(Arena *arena, HspText *text) {
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        add_family(arena, text, alike[i], 0);
    }
    for (size_t i = 0; i < COUNT_OF(counted); i++) {
        add_family(arena, text, counted[i], 1);
    }
}

HspWord hsp_word(const HspText *text, uint32_t name) {
    uint32_t base = text->bases.items[name];
    return base < text->words.count ? text->words.items[base] : (HspWord){ACT_NONE, 0, 0};
}
