#include "tools/retarget/body/joint_name.h"

#include "tools/base/ascii.h"

#include <string.h>

typedef struct word {
    const char *letters;
    size_t length;
} word;

static const char other_words[] = " tail wing hair skirt cape cloak coat scarf sleeve breast bust "
                                  "ear lid eyelid brow eyebrow lip "
                                  "weapon prop grip slot handslot socket attach ";

/* Each has a space on either side. Two words of a name may make one of these: "Up" and "Leg". */
static const char *const part_words[] = {
    [PART_HIP] = " hip hips pelvis buttock ",
    [PART_SPINE] = " spine chest torso abdomen waist ribcage thorax ",
    [PART_NECK] = " neck ",
    [PART_HEAD] = " head ",
    [PART_JAW] = " jaw ",
    [PART_EYE] = " eye eyeball ",
    [PART_CLAVICLE] = " clavicle clav collar collarbone scapula ",
    [PART_SHOULDER] = " shoulder ",
    [PART_ARM] = " arm bicep ",
    [PART_UPPER_ARM] = " upperarm uparm armupper humerus shldr ",
    [PART_FOREARM] = " forearm lowerarm lowarm armlower elbow ulna radius ",
    [PART_HAND] = " hand wrist palm ",
    [PART_LEG] = " leg ",
    [PART_THIGH] = " thigh upleg upperleg legupper femur ",
    [PART_SHIN] = " shin calf knee lowerleg lowleg leglower tibia ",
    [PART_FOOT] = " foot ankle ",
    [PART_TOES] = " toe toes ball toebase ",
    [PART_THUMB] = " thumb ",
    [PART_INDEX] = " index pointer ",
    [PART_MIDDLE] = " middle ",
    [PART_RING] = " ring ",
    [PART_LITTLE] = " little pinky pinkie ",
    [PART_FINGER] = " finger fingers digit ",
    [PART_OTHER] = other_words};

#define TWIST_WORDS " twist roll "
#define CONTROL_WORDS " ik fk ctrl ctl control pole target mch org tweak eff effector platform "
#define TIP_WORDS " end nub tip endsite null "

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_listed(const char *list, word first, word second) {
    for (; list && list[1]; list = strchr(list + 1, ' '))
        if (strcspn(list + 1, " ") == first.length + second.length &&
            ascii_same_start(list + 1, first.letters, first.length) &&
            ascii_same_start(list + 1 + first.length, second.letters, second.length))
            return true;
    return false;
}

static bool is_one_of(const char *list, word one) {
    return is_listed(list, one, (word){"", 0});
}

static named_part part_of(word first, word second) {
    for (named_part part = PART_UNKNOWN; part <= PART_OTHER; part++)
        if (is_listed(part_words[part], first, second))
            return part;
    return PART_UNKNOWN;
}

/* The length of a side that is run together with a part, as in "lefthand" and "rfemur"; or 0. */
static size_t joined_side_length(word whole) {
    static const char *const sides[] = {"left", "right", "l", "r"};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        size_t length = strlen(sides[i]);
        if (length < whole.length && ascii_same_start(whole.letters, sides[i], length) &&
            part_of((word){whole.letters + length, whole.length - length}, (word){"", 0}))
            return length;
    }
    return 0;
}

/* The first word from `text` on; empty at the end. "CATRigLArm1" has CAT, Rig, L and Arm. */
static word next_word(const char *text) {
    while (*text && !is_upper(*text) && !is_lower(*text))
        text++;
    word found = {text, 0};
    while (is_upper(text[found.length]) && !(found.length && is_lower(text[found.length + 1])))
        found.length++;
    bool is_acronym = found.length > 1 || (found.length && is_upper(text[found.length]));
    while (!is_acronym && is_lower(text[found.length]))
        found.length++;
    size_t side_length = joined_side_length(found);
    return side_length ? (word){text, side_length} : found;
}

static word word_after(word before) {
    return next_word(before.letters + before.length);
}

static word first_word(const char *name) {
    for (const char *at = name; *at; at++)
        name = *at == ':' || *at == '|' ? at + 1 : name;
    return next_word(name);
}

static body_side side_of(word one) {
    return is_one_of(" l left lf ", one)    ? BODY_LEFT
           : is_one_of(" r right rt ", one) ? BODY_RIGHT
                                            : BODY_CENTER;
}

/* The last part of a name is the most exact, as in "LeftHandThumb", but for "IndexFinger". */
static named_part more_exact(named_part before, named_part next) {
    bool adds_nothing = !next || (next == PART_FINGER && part_is_finger(before));
    return adds_nothing || before == PART_OTHER ? before : next;
}

joint_name joint_name_read(const char *name) {
    joint_name read = {.side = BODY_CENTER};
    for (word at = first_word(name); at.length; at = word_after(at)) {
        read.side = side_of(at) == BODY_CENTER ? read.side : side_of(at);
        read.is_twist |= is_one_of(TWIST_WORDS, at);
        read.is_control |= is_one_of(CONTROL_WORDS, at);
        read.is_tip |= is_one_of(TIP_WORDS, at);
        read.deforms |= is_one_of(" def ", at);
        named_part of_two = word_after(at).length ? part_of(at, word_after(at)) : PART_UNKNOWN;
        read.part = more_exact(read.part, of_two ? of_two : part_of(at, (word){"", 0}));
        if (of_two)
            at = word_after(at);
    }
    return read;
}

static const char *opposite_of(word side, arena *memory) {
    static const char *const opposites[][2] = {{"r", "l"}, {"rt", "lf"}, {"right", "left"}};
    char *opposite =
        arena_format(memory, "%s", opposites[side.length > 2 ? 2 : side.length - 1][side_of(side)]);
    for (size_t i = 0; opposite[i]; i++)
        if (is_upper(side.letters[i > 0]))
            opposite[i] += 'A' - 'a';
    return opposite;
}

const char *joint_name_other_side(const char *name, arena *memory) {
    const char *done = "";
    const char *rest = name;
    for (word at = first_word(name); at.length; at = word_after(at)) {
        if (side_of(at) == BODY_CENTER)
            continue;
        done = arena_format(memory, "%s%.*s%s", done, (int)(at.letters - rest), rest,
                            opposite_of(at, memory));
        rest = at.letters + at.length;
    }
    return rest == name ? NULL : arena_format(memory, "%s%s", done, rest);
}
