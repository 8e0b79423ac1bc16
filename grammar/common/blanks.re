// The characters beyond ASCII that every language reads as white space, in UTF-8. A lexer takes
// them in with an include:re2c comment, and base/blank.h offers them to code that is no lexer.
/*!re2c
    no_break_space = "\xC2\xA0";
    full_width_space = "\xE3\x80\x80";
    unicode_blank = no_break_space | full_width_space;
    // One is left in the middle of a file when two files are joined.
    byte_order_mark = "\xEF\xBB\xBF";
*/
