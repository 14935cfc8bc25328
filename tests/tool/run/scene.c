/* Units, turning, routes, sight and actors. */
#include "support/random.h"
#include "support/runs.h"
#include "support/unit.h"
#include "tool/run/player.h"

TEST(our_sine_and_cosine_match_libm_and_are_exact_at_right_angles)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double degrees = random_between(&seed, -720, 720);
        assert_near(turn_of(degrees).sin, sin(degrees * M_PI / 180), 3e-15);
        assert_near(turn_of(degrees).cos, cos(degrees * M_PI / 180), 3e-15);
    }
    assert_exactly(turn_of(-270).sin, 1);
    assert_exactly(turn_of(450).cos, 0);
    assert_exactly(turn_of(36180).cos, -1);
}

TEST(yaw_turns_x_toward_y_with_z_up_and_z_toward_x_with_y_up)
{
    played *p = play(
        "{'clock': {'end': 0}, 'observers': [{'name': 'O', 'forward': [2, 0, 1], 'yaw': 90}]}");
    ie_direction forward = step_at(p, 0)->inputs.observer.forward;
    assert_true(forward.x == 0 && forward.y == 2 && forward.z == 1);
    stop(p);
    p = play("{'clock': {'end': 0}, 'world': {'up': 'y'}, 'observers': [{'name': 'O', 'forward': "
             "[0, 1, 2], 'yaw': 90}]}");
    forward = step_at(p, 0)->inputs.observer.forward;
    assert_true(forward.x == 2 && forward.y == 1 && forward.z == 0);
    stop(p);
}

TEST(units_scale_a_default_distance_and_never_a_written_one)
{
    played *p =
        play("{'clock': {'end': 0}, 'world': {'units_per_meter': 100}, 'profiles': {'a': {}, 'b': "
             "{'max_range': 30}},"
             "'observers': [{'name': 'X', 'profile': 'a'}, {'name': 'Y', 'profile': 'b'}]}");
    assert_exactly(step_at(p, 0)->profile->prepared.profile.max_range, 3000);
    assert_exactly(step_at(p, 0)->profile->prepared.profile.max_range, 30);
    stop(p);
}

TEST(a_route_walks_at_its_speed_pauses_and_goes_round_again)
{
    /* Legs of 3, 4 and 5 s, each followed by a pause of 1 s: a lap is 15 s. */
    static const struct {
        int64_t ms;
        double x, y;
        float forward_x;
    } walk[] = {{1000, 2, 0, 6},   {3500, 6, 0, 6},   {6000, 6, 4, 0},
                {11500, 3, 4, -6}, {14500, 0, 0, -6}, {76000, 2, 0, 6}};
    played *p = play(
        "{'clock': {'hz': 2, 'end': 80}, 'observers': [{'name': 'O', 'forward': 'travel',"
        "'position': {'route': [[0, 0], [6, 0], [6, 8]], 'speed': 2, 'pause': 1, 'loop': true}}]}");
    for (size_t i = 0; i < LENGTH_OF(walk); i++) {
        const ie_observer *observer = &step_at(p, walk[i].ms)->inputs.observer;
        assert_near(observer->position.x, walk[i].x, 1e-12);
        assert_near(observer->position.y, walk[i].y, 1e-12);
        assert_exactly(observer->forward.x, walk[i].forward_x);
    }
    stop(p);
}

static void assert_hidden(const step *step, const char *name, const char *why)
{
    size_t place = step_find_name(step, name);
    assert_string_equal(step->hidden[place] ? step->hidden[place] : "seen", why ? why : "seen");
    assert_exactly(step->inputs.candidates[place].perception, why ? 0 : 1);
}

TEST(the_edge_of_the_cone_and_of_its_range_are_inside)
{
    played *p = play("{'clock': {'end': 0}, 'observers': [{'name': 'O', 'sight': {'half_angle': "
                     "45, 'range': 5}}], 'candidates': ["
                     "{'name': 'Edge', 'position': [3, 3]}, {'name': 'Wide', 'position': [3, "
                     "3.001]}, {'name': 'Reach', 'position': [4, 3]},"
                     "{'name': 'Far', 'position': [5.001, 0]}, {'name': 'Here', 'position': [0, "
                     "0]}, {'name': 'Smell', 'bearing': [-1, 0]},"
                     "{'name': 'Loud', 'position': [-9, 0], 'heard': true}]}");
    const step *step = step_at(p, 0);
    assert_hidden(step, "Edge", NULL);
    assert_hidden(step, "Wide", "outside the cone of sight");
    assert_hidden(step, "Reach", NULL);
    assert_hidden(step, "Far", "beyond the range of sight");
    assert_hidden(step, "Here", NULL);
    assert_hidden(step, "Smell", NULL);
    assert_hidden(step, "Loud", NULL);
    stop(p);
}

TEST(the_edge_of_the_cone_stays_inside_as_the_head_turns)
{
    played *p = play("{'clock': {'end': 0}, 'observers': [{'name': 'O', 'yaw': 33, 'sight': "
                     "{'half_angle': 33}}, {'name': 'P', 'yaw': -7, 'sight': {'half_angle': 7}}],"
                     "'candidates': [{'name': 'Edge', 'position': [3, 0]}]}");
    assert_hidden(step_at(p, 0), "Edge", NULL);
    assert_hidden(step_at(p, 0), "Edge", NULL);
    stop(p);
}

TEST(the_nearest_box_in_the_line_of_sight_hides_a_point)
{
    played *p = play("{'clock': {'end': 0}, 'occluders': [{'name': 'Far wall', 'min': [6, -1, 0], "
                     "'max': [7, 1, 3]},"
                     "{'name': 'Flat wall', 'min': [4, -1], 'max': [4, 1]}, {'name': 'Shelf', "
                     "'min': [-3, -1, 1], 'max': [-2, 1, 2]}], 'candidates': ["
                     "{'name': 'Behind', 'position': [9, 0]}, {'name': 'Before', 'position': [3, "
                     "0]}, {'name': 'On it', 'position': [4, 0]},"
                     "{'name': 'Beside', 'position': [9, 3]}, {'name': 'Over', 'position': [9, 0, "
                     "0.1]}, {'name': 'Under', 'position': [-9, 0]},"
                     "{'name': 'Inside', 'position': [-2.5, 0, 1.5]}, {'name': 'Loud', 'position': "
                     "[9, 0], 'heard': true}]}");
    const step *step = step_at(p, 0);
    assert_hidden(step, "Behind", "behind Flat wall");
    assert_hidden(step, "Before", NULL);
    assert_hidden(step, "On it", NULL);
    assert_hidden(step, "Beside", NULL);
    assert_hidden(step, "Over", "behind Far wall");
    assert_hidden(step, "Under", NULL);
    assert_hidden(step, "Inside", "behind Shelf");
    assert_hidden(step, "Loud", NULL);
    stop(p);
}

#define VILLAGERS(count, more)                                                  \
    "{'clock': {'hz': 1, 'end': 60}, 'actors': [{'name': 'V', 'count': " #count \
    ", 'scatter': {'min': [0, 10], 'max': [20, 30]}" more "}]}"

TEST(an_actor_sees_the_others_where_they_are_and_never_itself)
{
    played *p = play(VILLAGERS(2, ", 'speed': 1"));
    ie_vector first = step_at(p, 7000)->inputs.observer.position;
    const step *second = step_at(p, 7000);
    assert_string_equal(second->observer_name, "V 2");
    assert_int_equal(second->inputs.count, 1);
    assert_string_equal(second->names[0], "V 1");
    assert_memory_equal(&second->inputs.candidates[0].position, &first, sizeof first);
    stop(p);
}

TEST(one_more_actor_moves_none_of_the_others_and_a_new_seed_moves_all)
{
    played *few = play(VILLAGERS(5, ", 'speed': 1")), *more = play(VILLAGERS(6, ", 'speed': 1"));
    played *reseeded = play(VILLAGERS(5, ", 'speed': 1, 'seed': 1"));
    for (int i = 0; i < 5; i++) {
        const ie_vector *place = &step_at(few, 40000)->inputs.observer.position;
        assert_memory_equal(place, &step_at(more, 40000)->inputs.observer.position, sizeof *place);
        assert_memory_not_equal(place, &step_at(reseeded, 40000)->inputs.observer.position,
                                sizeof *place);
    }
    stop(few);
    stop(more);
    stop(reseeded);
}

TEST(a_wanderer_keeps_to_its_box_and_its_speed_and_faces_its_way)
{
    played *p = play(VILLAGERS(1, ", 'speed': 1.5"));
    ie_observer before = step_at(p, 0)->inputs.observer;
    int straight = 0;
    for (const step *step; (step = run_next_step(p->run)); before = step->inputs.observer) {
        ie_vector at = step->inputs.observer.position, move = ie_subtract(at, before.position);
        assert_true(at.x >= 0 && at.x <= 20 && at.y >= 10 && at.y <= 30 && at.z == 0);
        assert_true(ie_length(move) < 1.501);
        straight += ie_dot(move, ie_normalize(ie_widen(before.forward))) > 1.499;
    }
    assert_true(straight > 40 && straight < 60);
    stop(p);
}

TEST(a_glob_matches_any_text_or_one_character)
{
    assert_true(glob_matches("Villager*", "Villager 12"));
    assert_true(glob_matches("*a*a", "banana"));
    assert_true(glob_matches("Wache ?", "Wache ß"));
    assert_false(glob_matches("Villager ?", "Villager 12"));
    assert_false(glob_matches("villager*", "Villager 1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_sine_and_cosine_match_libm_and_are_exact_at_right_angles),
        cmocka_unit_test(yaw_turns_x_toward_y_with_z_up_and_z_toward_x_with_y_up),
        cmocka_unit_test(units_scale_a_default_distance_and_never_a_written_one),
        cmocka_unit_test(a_route_walks_at_its_speed_pauses_and_goes_round_again),
        cmocka_unit_test(the_edge_of_the_cone_and_of_its_range_are_inside),
        cmocka_unit_test(the_edge_of_the_cone_stays_inside_as_the_head_turns),
        cmocka_unit_test(the_nearest_box_in_the_line_of_sight_hides_a_point),
        cmocka_unit_test(an_actor_sees_the_others_where_they_are_and_never_itself),
        cmocka_unit_test(one_more_actor_moves_none_of_the_others_and_a_new_seed_moves_all),
        cmocka_unit_test(a_wanderer_keeps_to_its_box_and_its_speed_and_faces_its_way),
        cmocka_unit_test(a_glob_matches_any_text_or_one_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
