/* Which plays an animator holds, and their shares of each layer. */
#include "runtime/animator/playback.h"

#include <string.h>

/* What rounding leaves of a share or a fade that has run out. */
#define NO_SHARE 1e-6f
#define NO_SECONDS 1e-6f

mw_play *mw_playback_find(const mw_playback *state, uint32_t layer, mw_role role) {
    for (uint32_t i = 0; i < state->play_count; i++)
        if (state->plays[i].layer == layer && state->plays[i].role == role)
            return (mw_play *)&state->plays[i];
    return NULL;
}

static float fading_share(const mw_play *play, double seconds) {
    return (float)(play->share * fmax(1 - seconds / play->fade_seconds, 0));
}

float mw_playback_get_lead(const mw_playback *state, uint32_t layer, double seconds) {
    float lead = 1;
    for (uint32_t i = 0; i < state->play_count; i++)
        if (state->plays[i].layer == layer && state->plays[i].role == MW_ROLE_FADING)
            lead -= fading_share(&state->plays[i], seconds);
    return lead > NO_SHARE ? lead : 0;
}

float mw_playback_get_share(const mw_playback *state, const mw_play *play, double seconds) {
    if (play->role == MW_ROLE_LEADING)
        return mw_playback_get_lead(state, play->layer, seconds);
    return play->role == MW_ROLE_FADING ? fading_share(play, seconds) : 0;
}

static bool is_over(const mw_play *play) {
    if (play->role == MW_ROLE_FADING)
        return play->fade_seconds < NO_SECONDS || play->share == 0;
    return play->role == MW_ROLE_LEADING && play->clip_count == 0;
}

static void remove_play(mw_playback *state, mw_play *play) {
    state->play_count--;
    memmove(play, play + 1, (size_t)(state->plays + state->play_count - play) * sizeof *play);
}

static void remove_finished(mw_playback *state) {
    for (uint32_t i = state->play_count; i-- > 0;)
        if (is_over(&state->plays[i]))
            remove_play(state, &state->plays[i]);
}

/* NULL while there is room for another fade. */
static mw_play *find_fade_to_hurry(mw_playback *state) {
    mw_play *faintest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->play_count; i++) {
        mw_play *play = &state->plays[i];
        if (play->role != MW_ROLE_FADING)
            continue;
        count++;
        if (!faintest || play->share < faintest->share)
            faintest = play;
    }
    return count < MW_ANIMATOR_FADES ? NULL : faintest;
}

static void match_phase(const mw_playback *state, mw_play *play, const mw_play *leader) {
    play->is_fresh = leader->is_fresh;
    if ((play->is_space || leader->is_space) &&
        state->space_player->match_step(state->asset, play, leader))
        return;
    double phase = leader->length > 0 ? leader->position / leader->length : 0;
    double position = play->length == leader->length ? leader->position : phase * play->length;
    play->position = mw_wrap_position(position, play->length, play->loops);
}

/* Makes a waiting play the leader, or failing that makes room for it. True if the plays may have
 * moved or room may have come free. */
static bool start_or_hurry(mw_playback *state, mw_play *play) {
    mw_play *leader = mw_playback_find(state, play->layer, MW_ROLE_LEADING);
    float lead = mw_playback_get_lead(state, play->layer, 0);
    bool adds_fade = lead > 0 && play->fade_seconds >= NO_SECONDS && (leader || play->clip_count);
    mw_play *faintest = adds_fade ? find_fade_to_hurry(state) : NULL;
    if (faintest) {
        /* It leaves as steeply as the new fade would take a whole play out. */
        faintest->fade_seconds =
            fminf(faintest->fade_seconds, faintest->share * play->fade_seconds);
        return is_over(faintest);
    }
    if (leader && play->matches_phase)
        match_phase(state, play, leader);
    if (!leader && adds_fade) {
        leader = &state->plays[state->play_count++];
        *leader = (mw_play){.layer = play->layer};
    }
    if (leader) {
        leader->role = MW_ROLE_FADING;
        leader->share = lead;
        leader->fade_seconds = play->fade_seconds;
    }
    for (uint32_t i = 0; i < state->play_count; i++)
        if (state->plays[i].layer == play->layer)
            state->plays[i].fade_seconds = fminf(state->plays[i].fade_seconds, play->fade_seconds);
    play->role = MW_ROLE_LEADING;
    return true;
}

static bool start_any(mw_playback *state) {
    for (uint32_t i = 0; i < state->play_count; i++)
        if (state->plays[i].role == MW_ROLE_WAITING && start_or_hurry(state, &state->plays[i]))
            return true;
    return false;
}

static void summarise(mw_playback *state) {
    const mw_clip *clips = state->asset->clips;
    state->has_events = false;
    state->has_motion = state->has_transition;
    for (uint32_t i = 0; i < state->play_count; i++)
        for (uint32_t k = 0; k < state->plays[i].clip_count; k++) {
            const mw_clip *clip = &clips[state->plays[i].clips[k].clip];
            state->has_events |= clip->info.event_count != 0;
            state->has_motion |=
                (clip->root_samples || state->plays[i].is_space) && state->plays[i].layer == 0;
        }
    const mw_play *first = &state->plays[0];
    state->is_steady = state->play_count == 1 && first->layer == 0 &&
                       first->role == MW_ROLE_LEADING && !first->is_space && !state->has_transition;
    state->is_plain = state->is_steady && first->clip_count == 1 &&
                      first->length == clips[first->clips[0].clip].info.duration_seconds;
    state->keeps_pace =
        state->is_plain || (state->is_steady && first->length > 0 &&
                            first->length == mw_play_get_duration(state->asset, first));
}

void mw_playback_settle(mw_playback *state) {
    do
        remove_finished(state);
    while (start_any(state));
    summarise(state);
}

void mw_playback_add(mw_playback *state, const mw_play *play) {
    mw_play *waiting = mw_playback_find(state, play->layer, MW_ROLE_WAITING);
    if (waiting)
        remove_play(state, waiting);
    waiting = &state->plays[state->play_count++];
    *waiting = *play;
    waiting->role = MW_ROLE_WAITING;
    mw_playback_settle(state);
}
