// The constants and macros of hgimg3.as and hspdef.as, which are built in.
#include "hsp/words.h"

#include "animc_scene.h"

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

const HspConstantRun hsp_constant_runs[] = {
    {"PRMSET_", "MODE FLAG SHADE TIMER MYGROUP COLGROUP", 0, true},
    {"FLAG_", "NONE", 0, false},
    {"FLAG_", "ENTRY VISIBLE", 1, true},
    {"FLAG_", "MOVING", 4, true},
    {"HGOBJ_", "CAMERA LIGHT", 0, true},
    {"MOVEMODE_", "LINEAR SPLINE LINEAR_REL SPLINE_REL", 0, true},
    {"MOVEMODE_", "FROMWORK", 16, true},
    {"OBJ_", "SKY", ANIMC_OBJ_SKY, false}, // HGIMG2's
    {"SHADE_", "LINES", 0x80, false},
    {"SHADE_", "NOLIGHT", 0x100, false},
    {"SHADE_", "TOON", 0x200, false},
    {"CAM_MODE_", "NORMAL LOOKAT LOOKOBJ AUTOMOVE", 0, false},
    {"HGMODEL_ROTORDER_", "ZYX XYZ YXZ", 0, false},
    {"EPRIM_", "CIRCLE CIRCLE2 SQUARE FAN LINE", 0, false},
    {"EMITMODE_", "NONE STATIC CIRCLE RANDOM", 0, false},
    {"EMITMODE_", "LOOKAT", 16, false},
    {"SYSREQ_", "NONE MAXMODEL", 0, false},
    {"SYSREQ_", "MAXOBJ", HSP_SYSREQ_MAXOBJ, true},
    {"SYSREQ_",
     "MAXTEX MAXMOC DXMODE DXHWND DXWIDTH DXHEIGHT COLORKEY RESULT RESVMODE PKTSIZE MAXEVENT "
     "PTRD3D PTRD3DDEV MDLANIM",
     3, false},
    {"SYSREQ_", "2DFILTER 3DFILTER OLDCAM QUATALG DXVSYNC DEFTIMER NOMIPMAP DEVLOST MAXEMITTER", 18,
     false},
    {"SYSREQ_", "THROUGHFLAG", HSP_SYSREQ_THROUGHFLAG, true},
    {"SYSREQ_", "OBAQMATBUF 2DFILTER2 FPUPRESERVE DSSOFTWARE DSGLOBAL DSBUFSEC", 28, false},
    {"SYSREQ_", "DEBUG", 0x10000, false},
    {"", "WORKSCR", 3, false},
    {"mat_", "wire3 spr3", 5, false},

    {"screen_", "normal palette hide", 0, false},
    {"screen_", "fixedsize", 4, false},
    {"screen_", "tool", 8, false},
    {"screen_", "frame", 16, false},
    {"celid_", "reuse auto", -2, false},
    {"gmode_", "gdi mem rgb0 alpha rgb0alpha add sub pixela", 0, false},
    {"mesopt_", "nocr shadow", 1, false},
    {"mesopt_", "outline", 4, false},
    {"mesopt_", "light", 8, false},
    {"mesopt_", "gmode", 16, false},
    {"font_", "normal bold italic", 0, false},
    {"font_", "underline", 4, false},
    {"font_", "strikeout", 8, false},
    {"font_", "antialias", 16, false},
    {"objmode_", "normal guifont usefont", 0, false},
    {"objmode_", "usecolor", 4, false},
    {"gsquare_", "grad", -257, false},
    {"ease_",
     "linear quad_in quad_out quad_inout cubic_in cubic_out cubic_inout quartic_in quartic_out "
     "quartic_inout bounce_in bounce_out bounce_inout shake_in shake_out shake_inout",
     0, false},
    {"ease_", "loop", 4096, false},
    {"notefind_", "match first instr", 0, false},
    {"objlayer_", "min bg normal posteff max", 0, false},
    {"objlayer_", "multi", 256, false},
    {"objlayer_", "cmdinit cmdterm cmdprmi cmdprms cmdprmd cmddraw cmdtime", 1, false},
    {"objlayer_", "info_axis info_size", 5, false},
    {NULL, NULL, 0, false},
};

const char *hsp_built_in_macros(Arena *arena, bool first_release) {
    static const char first[] = "#const global __hsp30__ 1\n"
                                "#const global __hspver__ $3210\n"
                                "#const global double M_PI 3.14159265358979323846\n"
                                "#define global ctype deg2rad(%1) (0.017453292519943295*(%1))\n"
                                "#define global ctype rad2deg(%1) (57.29577951308232*(%1))\n"
                                "#define global and &\n"
                                "#define global or |\n"
                                "#define global xor ^\n"
                                "#define global not !\n";
    // froti divides as any expression does, so an integer gives an integer.
    static const char later[] = "#define global fsin(%1, %2) %1 = sin(%2)\n"
                                "#define global fcos(%1, %2) %1 = cos(%2)\n"
                                "#define global fsqr(%1, %2) %1 = sqrt(%2)\n"
                                "#define global froti(%1, %2) %1 = %2 / 6433.98175455189\n";
    return str_format(arena, "%s%s", first, first_release ? "" : later);
}
