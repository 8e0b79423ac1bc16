// The vocabulary. A command that is missing here is skipped, and is assumed to write every
// variable that it is given.
#include "hsp/words.h"

#include "animc_scene.h"

#include <string.h>

typedef struct Family {
    const char *names; // between single blanks
    HspWord word;
} Family;

// Each name gets the same word.
static const Family alike[] = {
    {"title redraw gsel celload celdiv bmpsave palette palcolor hsvcolor syscolor font sysfont "
     "width mouse dialog randomize mmload mmplay mmstop mci "
     "chdir mkdir delete exist bsave bcopy exec logmes assert objsize objmode objprm clrobj run "
     "hgbye hgsetbg texopt setreq objimage objenable objskip objsel groll pget chgdisp mmvol "
     "sendmsg noteadd notedel notesave "
     "findobj hgcapture dmmini dmmbye dmmload dmmplay dmmstop dmmvol dmmpan dmmloop dmmreset "
     "delmodel fv2str "
     "dmmdel enumobj objexist hgsettime",
     {ACT_ENGINE, 0, 0}},
    {"stick getkey input chkbox combox listbox memcpy memset noteget notesel "
     "dirlist sdim strrep getcoli nextobj getanim hggetreq hggettime objgetv objgetfv str2fv "
     "getobjmodel getobjmode dmmstat getstr "
     "getenum getmdiffuse f2str str2f objgetstr getxinfo getobjcoli getvarmap getnearobj",
     {ACT_ENGINE, 0, 0x1}},
    {"hgcnvaxis getcolvec hgqcnvaxis", {ACT_ENGINE, 0, 0x7}},
    {"hgcnvline fire_init fire_exec fire_set wave_init wave_apply wave_set mosaic_draw mosaic_set",
     {ACT_ENGINE, 0, HSP_WRITES_UNKNOWN}},
    {"getpos getang getangr getscale getdir getefx getwork getposi getscalei getdiri getefxi "
     "getworki getangi",
     {ACT_ENGINE, 0, 0xE}},
    {"selcam sellight setmode settimer objmov1 objmov2 objmov3 objmovf1 objmovf2 objmovf3 objmov1r "
     "objmov2r objmov3r objmovmode "
     "mxsend mxconv mxaconv mxgetname mxgetpoly",
     {ACT_UNRELEASED, 0, 0}},
    {"fadd fsub fmul fdiv fcmp f2i", {ACT_UNRELEASED, 0, 0x1}},
    {"mes print boxf line pset circle cls buffer gcopy gzoom grect grotate gsquare gradf celput",
     {ACT_LOOK, LOOK_PAINT, 0}},
    {"texcls texmes modelmovef settoon setmonotoon presettoon bindxfile addtexanim settexanimfile "
     "settexanimmode setxinfo "
     "seteprim hgview hgceldiv hgqview obaqmat",
     {ACT_LOOK, LOOK_LEFT_OUT, 0}},
    {"bgscr", {ACT_LOOK, LOOK_SCREEN, 0}},
    {"_hgini", {ACT_LOOK, LOOK_HGINI, 0}},
    {"modelscalef", {ACT_LOOK, LOOK_MODELSCALE, 0}},
    {"bload", {ACT_LOOK, LOOK_BLOAD, 0x2}},
    {"wait await hgsync sync", {ACT_PAUSE, 0, 0}},
    {"hgdraw", {ACT_DRAW, 0, 0}},
    {"onkey onclick onexit onerror oncmd button", {ACT_HANDLER, 0, 0}},
    {"dup dupptr mref", {ACT_ALIAS, 0, 0x3}},
    {"event_suicide", {ACT_EVENT_FOREIGN, 0, 0}},
    {"newemit", {ACT_EMITTER, EMIT_NEW, 0x1}},
    {"hgreset objaim hgobaq meshmap objfloor", {ACT_SCENE_OTHER, 0, 0}},
    {"objwalk", {ACT_SCENE_OTHER, 0, 0x1}},
    {"objsetv objsetfv", {ACT_OBJSET_VECTOR, 0, 0}},
    {"objaddfv", {ACT_OBJSET_VECTOR, HSP_OBJSET_ADDS, 0}},
    {"refstr strsize looplev sublev iparam wparam lparam hwnd hdc hinstance hspstat "
     "hspver err thismod mousex mousey mousew notemax notesize rnd gettime ginfo sysinfo dirinfo "
     "objinfo noteinfo peek wpeek lpeek strlen instr strmid strf str strtrim getpath "
     "varuse varptr dir_cur dir_exe dir_win dir_sys "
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
    {"uvanim", {ACT_UVANIM, 0, 0}},
    {"reglight", {ACT_REGLIGHT, 0, 0x1}},
    {"objchild", {ACT_OBJCHILD, 0, 0}},
    {"setobjemit", {ACT_SETOBJEMIT, 0, 0}},
    {"hgemit", {ACT_HGEMIT, 0, 0}},
    {"groupmod", {ACT_GROUPMOD, 0, 0}},
    {"selcint", {ACT_SELECT_CAMERA, ANIMC_DIR, 0}},
    {"regobj", {ACT_REGOBJ, 0, 0x1}},
    {"delobj", {ACT_DELOBJ, 0, 0}},
    {"setobjmode", {ACT_SETOBJMODE, 0, 0}},
    {"setobjmodel setobjm", {ACT_SETOBJMODEL, 0, 0}},
    {"setevent", {ACT_SETEVENT, 0, 0}},
    {"setcoli", {ACT_SETCOLI, 0, 0}},
    {"setcolscale setcolvec", {ACT_SETCOLSCALE, 0, 0}},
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
    {"dim ddim dimtype", {ACT_DIM, DIM_INTEGERS, 0x1}},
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
    {"addplate addsplate addbox addmesh addline addspr addxfile adddxf addeprim addobaq3d addbg",
     {ACT_MODEL, HSP_MODEL_PLATE, 0x1}},
    {"dxfload mxload", {ACT_LOAD_MODEL, HSP_MODEL_DXF_FILE, 0}},
    {"delemit emit_size emit_speed emit_angmul emit_angopt emit_model emit_event emit_num "
     "emit_group",
     {ACT_EMITTER, EMIT_DELETE, 0}},
    {"texload texload2 settex texmake loadtoon preloadtoon maketoon modelscale modelorder "
     "modelshade settoonedge setmap "
     "setsizef setuv setcolor setbg clscolor clstex clsblur texdel cammode objlight objproj "
     "setfont falpha color pos gmode fprt hgrect hgrotate hgline screen hgini picload",
     {ACT_LOOK, LOOK_TEXLOAD, 0}},
    {"getbg poke wpoke lpoke", {ACT_LOOK, LOOK_GETBG, 0x1}},
    {"sellpos sellang sellcolor sellambient", {ACT_SELECT_LIGHT, ANIMC_POS, 0}},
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
    {"int double abs absf sqrt sin cos tan atan powf limit limitf expf logf vartype length length2 "
     "length3 length4",
     {ACT_FUNCTION, FN_INT, 0}},
};

// Where the first release read a word in another way; see formers.c. ACT_NONE is for those that it
// did not know.
static const Family in_first_release[] = {
    {"dmmdel enumobj objexist hgsettime getenum getmdiffuse f2str str2f objgetstr getxinfo "
     "getobjcoli getvarmap getnearobj "
     "hgcnvaxis getcolvec hgqcnvaxis hgcnvline fire_init fire_exec fire_set wave_init wave_apply "
     "wave_set mosaic_draw mosaic_set getangi "
     "selcam sellight setmode settimer objmov1 objmov2 objmov3 objmovf1 objmovf2 objmovf3 objmov1r "
     "objmov2r objmov3r objmovmode "
     "mxsend mxconv mxaconv mxgetname mxgetpoly fadd fsub fmul fdiv fcmp f2i "
     "settoon setmonotoon presettoon bindxfile addtexanim settexanimfile settexanimmode setxinfo "
     "seteprim hgview hgceldiv hgqview obaqmat "
     "_hgini modelscalef sync objaim hgobaq meshmap objfloor objwalk uvanim reglight groupmod "
     "setobjm setcolvec dimtype addbg dxfload mxload "
     "emit_num loadtoon preloadtoon maketoon modelscale settoonedge setmap objproj getbg "
     "sellambient",
     {ACT_NONE, 0, 0}},
    {"objchild delemit setobjemit hgemit emit_size emit_speed emit_angmul emit_angopt emit_model "
     "emit_event emit_point emit_lifetime emit_group",
     {ACT_ENGINE, 0, 0}},
    {"newemit", {ACT_ENGINE, 0, 0x1}},
    {"sellpos sellang sellcolor selcint", {ACT_SELECT_OTHER, 0, 0}},
    {"objsetv objsetfv objaddfv", {ACT_SCENE_OTHER, 0, 0}},
    {"vartype logf expf length2 length3 length4", {ACT_RUN_TIME, 0, 0}},
};

// A name keeps the first word that it is given.
static void add_family(Arena *arena, HspText *text, Family family, unsigned step) {
    for (const char *name = family.names; *name != '\0'; family.word.detail += step) {
        size_t length = strcspn(name, " ");
        if (hsp_intern(arena, text, (Str){name, length}) == text->words.count) {
            VEC_PUSH(arena, &text->words, family.word);
        }
        name += length + (name[length] == ' ');
    }
}

void hsp_add_words(Arena *arena, HspText *text) {
    for (size_t i = 0; text->first_release && i < COUNT_OF(in_first_release); i++) {
        add_family(arena, text, in_first_release[i], 0);
    }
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
