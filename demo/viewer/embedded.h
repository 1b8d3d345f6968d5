// Files that the build puts in the program. Each ends with a zero byte.
#ifndef VIEWER_EMBEDDED_H
#define VIEWER_EMBEDDED_H

extern const unsigned char embedded_font[];
extern const unsigned char embedded_mark_vert[], embedded_mark_vert_es[];
extern const unsigned char embedded_mark_frag[], embedded_mark_frag_es[];

#endif
