/* Reads the source's poses, and turns the target's joints as the source's are turned. */
#include "tools/retarget/motion/motion.h"

/* Ends that differ by less than these are a loop's. */
#define SAME_ANGLE (3 * DEGREES)
#define SAME_HEIGHT 0.01 /* leg lengths */

/* A bone that stretches, or whose foot is moved by itself, need not point where its joint does. */
static void aim_limbs(const avatar *body, joint_pose *pose) {
    for (const avatar_chain *chain = body->chains; chain != END_OF(body->chains, body->chain_count);
         chain++)
        if (body->rig->is_humanoid && (chain->role == BODY_ARM || chain->role == BODY_LEG))
            for (uint32_t i = chain->first; i < chain->first + LIMB_END; i++)
                pose[i].frame = rotation_aim(pose[i].frame, body->joints[i + 1].offset,
                                             pose_span(pose, i, i + 1));
}

static void compare_ends(transfer *work) {
    const avatar *body = &work->source.who->body;
    const joint_pose *first = motion_pose(&work->source, 0);
    const joint_pose *last = motion_pose(&work->source, work->frame_count - 1);
    work->is_turned = quatd_radians_between(first->frame, last->frame) > SAME_ANGLE;
    work->is_loop = work->frame_count > 2 &&
                    fabs(first->place.y - last->place.y) < SAME_HEIGHT * body->leg_length;
    for (const avatar_chain *chain = body->chains; chain != END_OF(body->chains, body->chain_count);
         chain++)
        if (chain->role < BODY_THUMB || chain->role == BODY_OTHER)
            for (uint32_t i = chain->first; i < chain->first + chain->count; i++)
                work->is_loop &=
                    quatd_radians_between(rotation_within(first->frame, first[i].frame),
                                          rotation_within(last->frame, last[i].frame)) < SAME_ANGLE;
}

static motion make_motion(const performer *who, uint32_t frame_count, arena *memory) {
    return (motion){who,
                    ARENA_NEW(memory, joint_pose, (size_t)frame_count * who->body.joint_count)};
}

transfer transfer_start(const performer *from, const performer *to, const scene_clip *clip,
                        vec3d origin, arena *memory) {
    transfer work = {.clip = clip,
                     .frame_count = clip->frame_count,
                     .first_frame = avatar_calibrates(&from->body, clip, memory),
                     .source = make_motion(from, clip->frame_count, memory),
                     .target = make_motion(to, clip->frame_count, memory),
                     .scale = to->body.leg_length / from->body.leg_length,
                     .memory = memory};
    scene_pose nodes = scene_pose_create(from->body.rig->source, memory);
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        joint_pose *pose = motion_pose(&work.source, frame);
        transfer_pose_source(&work, frame, &nodes);
        avatar_read(&from->body, &nodes, pose);
        aim_limbs(&from->body, pose);
        for (uint32_t i = 0; i < from->body.joint_count; i++)
            pose[i].place = vec3d_subtract(pose[i].place, origin);
    }
    compare_ends(&work);
    return work;
}

/* Where a target's joint gets its frame: between two of the source's. */
typedef struct joint_source {
    uint32_t before; /* SCENE_NONE: from nowhere, so it keeps its rest pose against its parent */
    uint32_t after;
    double share;
} joint_source;

/* `at` counts along `chain`, from -1 at `start` to its count at `end`. */
static joint_source between(const avatar_chain *chain, uint32_t start, uint32_t end, double at) {
    int count = chain ? (int)chain->count : 0;
    int before = (int)floor(at + 1e-9);
    uint32_t joints[2];
    for (int i = 0; i < 2; i++)
        joints[i] = before + i < 0       ? start
                    : before + i < count ? chain->first + (uint32_t)(before + i)
                                         : end;
    return (joint_source){joints[0], joints[1], fmax(at - before, 0)};
}

/* A mitten's one finger moves them all. A lone joint is too little to go by. */
static const avatar_chain *find_twin(const avatar *source, const avatar_chain *chain) {
    const avatar_chain *twin = avatar_find_chain(source, chain->name);
    if (!source->rig->is_humanoid || chain->role < BODY_THUMB || chain->role > BODY_LITTLE)
        return twin;
    for (int step = 1; !twin && chain->role != BODY_THUMB && step < 8; step++) {
        int role = (int)chain->role + (step % 2 ? -(step + 1) / 2 : step / 2);
        if (role >= BODY_INDEX && role <= BODY_LITTLE)
            twin = avatar_chain_of(source, (body_role)role, chain->side);
    }
    return twin && (twin->count > 1 || chain->count == 1) ? twin : NULL;
}

static joint_source choose_source(const avatar *source, const avatar_chain *chain, uint32_t place) {
    const avatar_chain *twin = find_twin(source, chain);
    const avatar_chain *spine = avatar_chain_of(source, BODY_SPINE, BODY_CENTER);
    uint32_t chest = spine ? spine->first + spine->count - 1 : AVATAR_HIPS;
    uint32_t head = avatar_joint_of(source, BODY_HEAD, BODY_CENTER, 0);
    double count = twin ? twin->count : 0;
    if (chain->role == BODY_SPINE)
        return between(twin, AVATAR_HIPS, chest, (place + 1) * count / chain->count - 1);
    if (chain->role == BODY_NECK && head != SCENE_NONE)
        return between(twin, chest, head, (place + 1) * (count + 1) / (chain->count + 1) - 1);
    bool is_limb = source->rig->is_humanoid && (chain->role == BODY_ARM || chain->role == BODY_LEG);
    if (!twin || (is_limb && place >= twin->count))
        return (joint_source){SCENE_NONE, SCENE_NONE, 0};
    double at = is_limb            ? place
                : chain->count > 1 ? place * (count - 1) / (chain->count - 1)
                                   : (count - 1) / 2;
    return between(twin, twin->first, twin->first + twin->count - 1, at);
}

static const joint_source *choose_sources(const transfer *work) {
    const avatar *target = &work->target.who->body;
    joint_source *sources = ARENA_NEW(work->memory, joint_source, target->joint_count);
    for (uint32_t i = AVATAR_HIPS + 1; i < target->joint_count; i++)
        sources[i].before = SCENE_NONE;
    for (const avatar_chain *chain = target->chains;
         chain != END_OF(target->chains, target->chain_count); chain++)
        for (uint32_t i = 0; i < chain->count; i++)
            if (target->joints[chain->first + i].kind == JOINT_MAPPED)
                sources[chain->first + i] = choose_source(&work->source.who->body, chain, i);
    return sources;
}

/* The legs scale, and the feet under them are each body's own. */
static void place_pelvis(const transfer *work, const joint_pose *from, joint_pose *pose) {
    const performer *source = work->source.who;
    const performer *target = work->target.who;
    vec3d wanted = avatar_pelvis(&source->body, from);
    wanted.y -= source->skin.ankle_height;
    wanted = vec3d_scale(wanted, work->scale);
    wanted.y += target->skin.ankle_height;
    avatar_place(&target->body, pose);
    vec3d shift = vec3d_subtract(wanted, avatar_pelvis(&target->body, pose));
    for (uint32_t i = 0; i < target->body.joint_count; i++)
        pose[i].place = vec3d_add(pose[i].place, shift);
}

void transfer_copy_frames(transfer *work) {
    const avatar *target = &work->target.who->body;
    const joint_source *sources = choose_sources(work);
    for (uint32_t frame = 0; frame < work->frame_count; frame++) {
        const joint_pose *from = motion_pose(&work->source, frame);
        joint_pose *pose = motion_pose(&work->target, frame);
        for (uint32_t i = 0; i < target->joint_count; i++) {
            joint_source source = sources[i];
            uint32_t parent = target->joints[i].parent;
            pose[i].frame = source.before == SCENE_NONE
                                ? quatd_multiply(pose[parent].frame,
                                                 rotation_within(target->stance[parent].frame,
                                                                 target->stance[i].frame))
                            : source.share > 0 ? quatd_slerp(from[source.before].frame,
                                                             from[source.after].frame, source.share)
                                               : from[source.before].frame;
        }
        place_pelvis(work, from, pose);
    }
}
