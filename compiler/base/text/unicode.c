// UTF-8, character widths, and the folding of file names.
#include "base/text/unicode.h"

typedef struct Range {
    uint32_t first;
    uint32_t last;
} Range;

static bool in_ranges(uint32_t character, const Range *ranges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

size_t utf8_length_at(Str text, size_t offset) {
    const uint8_t *bytes = (const uint8_t *)text.data + offset;
    uint8_t lead = bytes[0];
    if (lead < 0x80) {
        return 1;
    }
    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC2 || lead > 0xF4 || text.length - offset < length) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    bool overlong = (lead == 0xE0 && bytes[1] < 0xA0) || (lead == 0xF0 && bytes[1] < 0x90);
    bool no_character = (lead == 0xED && bytes[1] > 0x9F) || (lead == 0xF4 && bytes[1] > 0x8F);
    return overlong || no_character ? 0 : length;
}

uint32_t utf8_next(Str text, size_t *offset) {
    const uint8_t *bytes = (const uint8_t *)text.data + *offset;
    size_t length = utf8_length_at(text, *offset);
    if (length <= 1) {
        ++*offset;
        return length == 1 ? bytes[0] : UNICODE_REPLACEMENT;
    }
    uint32_t character = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    *offset += length;
    return character;
}

bool utf8_is_valid(Str text) {
    for (size_t at = 0; at < text.length;) {
        size_t length = (uint8_t)text.data[at] < 0x80 ? 1 : utf8_length_at(text, at);
        if (length == 0) {
            return false;
        }
        at += length;
    }
    return true;
}

void utf8_put(Buf *out, uint32_t character) {
    if (character < 0x80) {
        buf_char(out, (char)character);
        return;
    }
    unsigned following = 1 + (unsigned)(character >= 0x800) + (unsigned)(character >= 0x10000);
    buf_char(out, (char)((0xFF80U >> following) | character >> (6 * following)));
    while (following-- > 0) {
        buf_char(out, (char)(0x80U | ((character >> (6 * following)) & 0x3FU)));
    }
}

size_t unicode_width(Str text) {
    static const Range combining[] = {
        {0x0300, 0x036F}, {0x200B, 0x200F}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
    static const Range wide[] = {{0x1100, 0x115F},  {0x2E80, 0x303E}, {0x3041, 0xA4CF},
                                 {0xAC00, 0xD7A3},  {0xF900, 0xFAFF}, {0xFE30, 0xFE6F},
                                 {0xFF01, 0xFF60},  {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF},
                                 {0x20000, 0x3FFFD}};
    size_t width = 0;
    for (size_t at = 0; at < text.length;) {
        uint32_t character = utf8_next(text, &at);
        if (!in_ranges(character, combining, COUNT_OF(combining))) {
            width += in_ranges(character, wide, COUNT_OF(wide)) ? 2 : 1;
        }
    }
    return width;
}

// Latin, Greek, Cyrillic and full-width capitals that have no decomposition.
static uint32_t to_lower(uint32_t character) {
    static const Range by_32[] = {{'A', 'Z'},     {0xC0, 0xD6},   {0xD8, 0xDE},
                                  {0x391, 0x3A9}, {0x410, 0x42F}, {0xFF21, 0xFF3A}};
    static const Range even_ones[] = {{0x100, 0x137}, {0x14A, 0x177}, {0x48A, 0x4BF}};
    if (in_ranges(character, by_32, COUNT_OF(by_32))) {
        return character + 32;
    }
    if (in_ranges(character, even_ones, COUNT_OF(even_ones))) {
        return character | 1;
    }
    if (character >= 0x139 && character <= 0x148) {
        return (character + 1) & ~1U;
    }
    return character >= 0x400 && character <= 0x40F ? character + 80 : character;
}

// Unicode's canonical decompositions of kana and of Latin, Greek and Cyrillic letters: for each
// combining mark, pairs of a composed character and its base.
static const struct {
    uint32_t mark;
    const char *pairs;
} compositions[] = {
    {0x3099, "がかぎきぐくげけごこざさじしずすぜせぞそだたぢちづつでてどとばはびひぶふべへぼほ"
             "ゔうゞゝガカギキグクゲケゴコザサジシズスゼセゾソダタヂチヅツデテドトバハビヒブフ"
             "ベヘボホヴウヷワヸヰヹヱヺヲヾヽ"},
    {0x309A, "ぱはぴひぷふぺへぽほパハピヒプフペヘポホ"},
    {0x0300, "ÀAÈEÌIÒOÙUàaèeìiòoùuǛÜǜüǸNǹnЀЕЍИѐеѝиḔĒḕēṐŌṑōẀWẁwẦÂầâẰĂằăỀÊềêỒÔồôỜƠờơỪƯừưỲYỳy"},
    {0x0301, "ÁAÉEÍIÓOÚUÝYáaéeíióoúuýyĆCćcĹLĺlŃNńnŔRŕrŚSśsŹZźzǗÜǘüǴGǵgǺÅǻåǼÆǽæǾØǿøΆΑΈΕΉΗΊΙΌΟΎΥ"
             "ΏΩΐϊάαέεήηίιΰϋόούυώωЃГЌКѓгќкḈÇḉçḖĒḗēḮÏḯïḰKḱkḾMḿmṌÕṍõṒŌṓōṔPṕpṸŨṹũẂWẃwẤÂấâẮĂắăẾÊếê"
             "ỐÔốôỚƠớơỨƯứư"},
    {0x0302, "ÂAÊEÎIÔOÛUâaêeîiôoûuĈCĉcĜGĝgĤHĥhĴJĵjŜSŝsŴWŵwŶYŷyẐZẑzẬẠậạỆẸệẹỘỌộọ"},
    {0x0303, "ÃAÑNÕOãañnõoĨIĩiŨUũuṼVṽvẪÂẫâẴĂẵăẼEẽeỄÊễêỖÔỗôỠƠỡơỮƯữưỸYỹy"},
    {0x0304, "ĀAāaĒEēeĪIīiŌOōoŪUūuǕÜǖüǞÄǟäǠȦǡȧǢÆǣæǬǪǭǫȪÖȫöȬÕȭõȰȮȱȯȲYȳyӢИӣиӮУӯуḠGḡgḸḶḹḷṜṚṝṛ"},
    {0x0306, "ĂAăaĔEĕeĞGğgĬIĭiŎOŏoŬUŭuЎУЙИйиўуӁЖӂжӐАӑаӖЕӗеḜȨḝȩẶẠặạ"},
    {0x0307, "ĊCċcĖEėeĠGġgİIŻZżzȦAȧaȮOȯoḂBḃbḊDḋdḞFḟfḢHḣhṀMṁmṄNṅnṖPṗpṘRṙrṠSṡsṤŚṥśṦŠṧšṨṢṩṣṪTṫtẆW"
             "ẇwẊXẋxẎYẏyẛſ"},
    {0x0308, "ÄAËEÏIÖOÜUäaëeïiöoüuÿyŸYΪΙΫΥϊιϋυЁЕЇІёеїіӒАӓаӚӘӛәӜЖӝжӞЗӟзӤИӥиӦОӧоӪӨӫөӬЭӭэӰУӱуӴЧӵч"
             "ӸЫӹыḦHḧhṎÕṏõṺŪṻūẄWẅwẌXẍxẗt"},
    {0x0309, "ẢAảaẨÂẩâẲĂẳăẺEẻeỂÊểêỈIỉiỎOỏoỔÔổôỞƠởơỦUủuỬƯửưỶYỷy"},
    {0x030A, "ÅAåaŮUůuẘwẙy"},
    {0x030B, "ŐOőoŰUűuӲУӳу"},
    {0x030C, "ČCčcĎDďdĚEěeĽLľlŇNňnŘRřrŠSšsŤTťtŽZžzǍAǎaǏIǐiǑOǒoǓUǔuǙÜǚüǦGǧgǨKǩkǮƷǯʒǰjȞHȟh"},
    {0x030F, "ȀAȁaȄEȅeȈIȉiȌOȍoȐRȑrȔUȕuѶѴѷѵ"},
    {0x0311, "ȂAȃaȆEȇeȊIȋiȎOȏoȒRȓrȖUȗu"},
    {0x031B, "ƠOơoƯUưu"},
    {0x0323, "ḄBḅbḌDḍdḤHḥhḲKḳkḶLḷlṂMṃmṆNṇnṚRṛrṢSṣsṬTṭtṾVṿvẈWẉwẒZẓzẠAạaẸEẹeỊIịiỌOọoỢƠợơỤUụuỰƯựư"
             "ỴYỵy"},
    {0x0324, "ṲUṳu"},
    {0x0325, "ḀAḁa"},
    {0x0326, "ȘSșsȚTțt"},
    {0x0327, "ÇCçcĢGģgĶKķkĻLļlŅNņnŖRŗrŞSşsŢTţtȨEȩeḐDḑdḨHḩh"},
    {0x0328, "ĄAąaĘEęeĮIįiŲUųuǪOǫo"},
    {0x032D, "ḒDḓdḘEḙeḼLḽlṊNṋnṰTṱtṶUṷu"},
    {0x032E, "ḪHḫh"},
    {0x0330, "ḚEḛeḬIḭiṴUṵu"},
    {0x0331, "ḆBḇbḎDḏdḴKḵkḺLḻlṈNṉnṞRṟrṮTṯtẔZẕzẖh"},
};

// Takes one mark off the character, and returns the mark; or 0.
static uint32_t split_mark(uint32_t *character) {
    static const Range composed[] = {{0xC0, 0x4F9}, {0x1E00, 0x1EF9}, {0x304C, 0x30FE}};
    if (!in_ranges(*character, composed, COUNT_OF(composed))) {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(compositions); i++) {
        Str pairs = str_of(compositions[i].pairs);
        for (size_t at = 0; at < pairs.length;) {
            uint32_t whole = utf8_next(pairs, &at);
            uint32_t base = utf8_next(pairs, &at);
            if (whole == *character) {
                *character = base;
                return compositions[i].mark;
            }
        }
    }
    return 0;
}

// Hangul syllables decompose by arithmetic.
static void put_jamo(Buf *out, uint32_t syllable) {
    utf8_put(out, 0x1100 + syllable / 588);
    utf8_put(out, 0x1161 + syllable % 588 / 28);
    if (syllable % 28 != 0) {
        utf8_put(out, 0x11A7 + syllable % 28);
    }
}

const char *unicode_fold(Arena *arena, Str text) {
    Buf out = buf_new(arena);
    for (size_t at = 0; at < text.length;) {
        uint32_t character = utf8_next(text, &at);
        if (character >= 0xAC00 && character <= 0xD7A3) {
            put_jamo(&out, character - 0xAC00);
            continue;
        }
        uint32_t outer = split_mark(&character);
        uint32_t inner = outer ? split_mark(&character) : 0;
        utf8_put(&out, to_lower(character));
        if (inner) {
            utf8_put(&out, inner);
        }
        if (outer) {
            utf8_put(&out, outer);
        }
    }
    return buf_text(&out);
}

// The one character that stands for `base` followed by `mark`, or 0.
static uint32_t join_mark(uint32_t base, uint32_t mark) {
    if (base >= 0x1100 && base <= 0x1112 && mark >= 0x1161 && mark <= 0x1175) {
        return 0xAC00 + (base - 0x1100) * 588 + (mark - 0x1161) * 28;
    }
    if (base >= 0xAC00 && base <= 0xD7A3 && (base - 0xAC00) % 28 == 0 && mark >= 0x11A8 &&
        mark <= 0x11C2) {
        return base + mark - 0x11A7;
    }
    for (size_t i = 0; i < COUNT_OF(compositions); i++) {
        Str pairs = str_of(compositions[i].mark == mark ? compositions[i].pairs : "");
        for (size_t at = 0; at < pairs.length;) {
            uint32_t whole = utf8_next(pairs, &at);
            if (utf8_next(pairs, &at) == base) {
                return whole;
            }
        }
    }
    return 0;
}

const char *unicode_compose(Arena *arena, const char *name) {
    Str text = str_of(name);
    Buf out = buf_new(arena);
    size_t copied = 0; // text before this is in `out`
    for (size_t at = 0; at < text.length;) {
        size_t begin = at;
        uint32_t character = utf8_next(text, &at);
        size_t plain_end = at;
        while (at < text.length && (uint8_t)name[at] >= 0x80) {
            size_t after = at;
            uint32_t whole = join_mark(character, utf8_next(text, &after));
            if (whole == 0) {
                break;
            }
            character = whole;
            at = after;
        }
        if (at != plain_end) {
            buf_append(&out, (Str){name + copied, begin - copied});
            utf8_put(&out, character);
            copied = at;
        }
    }
    if (copied == 0) {
        return name;
    }
    buf_put(&out, name + copied);
    return buf_text(&out);
}
