//! A world as a game meets it: spawning, commanding, advancing and reading.

use super::*;
use crate::events::Happening;

fn armed(name: &str, team: &str, x_m: f64, item: &str) -> Actor {
    Actor { holds: vec![Kit::new(item)], skill: Some(10.0), ..Actor::new(name, team, Point::new(x_m, 0.0)) }
}

fn world_of(range: &Range) -> World {
    World::new(Arc::new(range.catalog.clone()), &range.rules, Terrain::default(), Trial::new(1, 0))
}

/// A player with this item, who needs an order, and an idle enemy so far away.
fn duel(item: &str, distance_m: f64) -> (World, ActorId, ActorId) {
    let mut world = world_of(&Range::new());
    let player = world.spawn(&armed("player", "blue", 0.0, item)).unwrap();
    let enemy = world.spawn(&armed("enemy", "red", distance_m, "sword")).unwrap();
    world.command(enemy, &Command::Idle).unwrap();
    (world, player, enemy)
}

fn happenings(world: &mut World) -> Vec<Happening> {
    world.take_events().into_iter().map(|event| event.what).collect()
}

#[test]
fn a_command_to_fire_is_carried_through_aiming_and_the_pull() {
    let (mut world, player, enemy) = duel("pistol", 20.0);
    assert_eq!(world.advance(), Pause::NeedsOrder(player));
    assert_eq!(world.advance_to(500), Pause::NeedsOrder(player), "the clock waits for the player");
    assert_eq!(world.now_moves(), 0);

    let figures = world.actor(player).unwrap().gun().unwrap().figures().clone();
    assert_eq!(world.command(player, &Command::Fire(Gunfire::at(enemy))), Ok(Progress::UnderWay));
    assert_eq!(world.advance(), Pause::NeedsOrder(player));
    assert_eq!(world.now_moves(), figures.aim_moves(AimLevel::Careful).moves() + figures.pull_moves.moves());
    assert!(matches!(happenings(&mut world)[..], [Happening::Aimed { .. }, Happening::Fired { .. }, ..]));
    assert_eq!(world.actor(player).unwrap().gun().unwrap().rounds(), figures.gear.capacity() - 1);
}

#[test]
fn a_denied_command_says_why_with_ids_and_changes_nothing() {
    let (mut world, player, enemy) = duel("pistol", 200.0);
    let before = world.save().unwrap();
    let stranger = ActorId::from_index(9);
    let mut denial = |command| world.command(player, &command).unwrap_err();
    assert!(matches!(denial(Command::Fire(Gunfire::at(enemy))), Denial::OutOfRange { distance_m: 200.0, .. }));
    assert!(matches!(denial(Command::Reload), Denial::Full(gun) if gun.id == "pistol"));
    assert_eq!(denial(Command::Fire(Gunfire::at(player))), Denial::NeedsTarget);
    assert_eq!(denial(Command::Throw { target: stranger }), Denial::NoSuchActor(stranger));
    assert_eq!(denial(Command::Loot { body: enemy, item: "cuirass".into() }), Denial::NotDown(enemy));
    assert_eq!(denial(Command::Move { to: Point::new(f64::NAN, 0.0) }), Denial::NotAPlace);
    assert_eq!(denial(Command::Stage(take("nothing"))), Denial::Kit(KitProblem::UnknownItem("nothing".into())));
    assert_eq!(denial(Command::Change(take("knife"))), Denial::NotCarried("knife".into()));
    assert_eq!(denial(Command::Change(Change::Restore { hand: 0 })), Denial::OnlyStaged);
    assert_eq!(world.command(stranger, &Command::Idle), Err(Denial::NoSuchActor(stranger)));
    assert_eq!(world.save().unwrap(), before);
    assert_eq!(world.take_events(), []);
}

#[test]
fn a_busy_actor_takes_no_command_until_interrupted_after_its_step() {
    let (mut world, player, _) = duel("pistol", 20.0);
    world.command(player, &Command::Move { to: Point::new(0.0, 5.0) }).unwrap();
    assert_eq!(world.advance_to(150), Pause::TimeReached);
    assert_eq!(world.command(player, &Command::Idle), Err(Denial::Busy { until_moves: 200 }));
    world.interrupt_at(player, 0).unwrap();
    assert_eq!(world.advance(), Pause::NeedsOrder(player));
    assert_eq!((world.now_moves(), world.actor(player).unwrap().at()), (200, Point::new(0.0, 2.0)));
}

#[test]
fn waiting_gives_way_to_a_command_but_a_stun_does_not() {
    let (mut world, player, _) = duel("pistol", 20.0);
    world.command(player, &Command::Wait { moves: 1000 }).unwrap();
    world.advance_to(100);
    world.fighters[player].schedule.stun(100, 80);
    assert_eq!(world.command(player, &Command::Wait { moves: 1 }), Err(Denial::Busy { until_moves: 180 }));
    world.advance_to(180);
    world.command(player, &Command::Wait { moves: 1 }).unwrap();
    assert_eq!(world.advance(), Pause::NeedsOrder(player));
    assert_eq!(world.now_moves(), 181);
}

#[test]
fn a_command_that_becomes_impossible_is_given_up_with_an_event() {
    let (mut world, player, enemy) = duel("pistol", 20.0);
    let other = world.spawn(&armed("other", "red", 30.0, "sword")).unwrap();
    world.command(other, &Command::Idle).unwrap();
    world.command(player, &Command::Fire(Gunfire::at(enemy))).unwrap();
    world.remove(enemy).unwrap();
    assert_eq!(world.advance(), Pause::NeedsOrder(player));
    assert_eq!(
        happenings(&mut world).last(),
        Some(&Happening::Denied { order: None, why: Denial::NoSuchActor(enemy) })
    );
}

#[test]
fn a_win_is_reported_once_and_a_new_enemy_opens_the_fight_again() {
    let (mut world, player, enemy) = duel("pistol", 20.0);
    world.command(player, &Command::Idle).unwrap();
    world.remove(enemy).unwrap();
    let blue = world.actor(player).unwrap().team();
    assert_eq!([world.advance(), world.advance()], [Pause::Won(blue), Pause::NothingDue]);
    assert_eq!(world.advance_to(700), Pause::TimeReached);

    let second = world.spawn(&armed("enemy", "red", 9.0, "sword")).unwrap();
    assert_ne!(second, enemy, "a name can be used again, and an id cannot");
    assert_eq!((world.winner(), world.name_of(enemy)), (None, Some("enemy")));
    assert_eq!((world.advance(), world.now_moves()), (Pause::NeedsOrder(second), 700));
    assert_eq!(world.spawn(&armed("enemy", "red", 9.0, "sword")), Err(SetupError::SameName("enemy".into())));
}

#[test]
fn blasts_and_chains_reach_actors_past_the_sixty_fourth() {
    let blast =
        serde_json::json!({ "payloads": [{ "kind": "blast", "radius_m": 30 }], "delivery": { "kind": "projectile" } });
    let chain = serde_json::json!({ "delivery": { "kind": "chain", "jumps": 500, "jump_share": 1 } });
    for parts in [blast, chain] {
        let mut world = world_of(&workshop::workshop(parts));
        let player = world.spawn(&armed("player", "blue", 0.0, "piece")).unwrap();
        let crowd: Vec<_> = (0..200)
            .map(|number| Actor::new(number.to_string(), "red", Point::new(5.0 + 0.1 * f64::from(number), 0.0)))
            .collect();
        let crowd = world.spawn_all(&crowd).unwrap();
        let mut fight = Fight::new(world);
        for actor in &crowd {
            fight.set_controller(*actor, Some(Script::new(&[])));
        }
        fight.set_controller(player, Some(Script::new(&[Order::Fire(Firing::default()), Order::FollowThrough])));
        fight.advance();
        let events = fight.world_mut().take_events();
        let victims: Vec<_> =
            events.iter().flat_map(|event| event.what.impacts()).map(|impact| impact.victim).collect();
        assert!(crowd.iter().all(|actor| victims.contains(actor)));
    }
}

#[test]
fn controllers_that_ran_out_of_enemies_engage_a_new_one() {
    let mut fight = Fight::new(world_of(&Range::new()));
    let guard = fight.spawn(&armed("guard", "blue", 0.0, "rifle"), Some(Engage::default())).unwrap();
    assert_eq!(fight.advance_to(500), Pause::TimeReached);
    fight.spawn(&Actor::new("thief", "red", Point::new(5.0, 0.0)), Some(Engage::default())).unwrap();
    assert_eq!(fight.advance(), Pause::Won(fight.world().actor(guard).unwrap().team()));
}

#[test]
fn a_forecast_agrees_with_many_real_tries_and_leaves_the_world_alone() {
    let (world, player, enemy) = duel("pistol", 18.0);
    let shot = Command::Fire(Gunfire { aim: AimLevel::Regular, ..Gunfire::at(enemy) });
    let before = world.save().unwrap();
    let forecast = world.forecast(player, &shot).unwrap();
    assert_eq!(world.save().unwrap(), before);

    let hits: Vec<_> = (0..3000)
        .map(|number| {
            let mut real = world.clone();
            real.reseed(Trial::new(5, number));
            real.command(player, &shot).unwrap();
            real.advance();
            assert_eq!(Some(real.now_moves()), forecast.moves);
            real.actor(player).unwrap().tally().hits
        })
        .collect();
    let real_chance = share(&hits, |hits| *hits > 0);
    assert!((0.1..0.9).contains(&real_chance), "{real_chance}");
    assert_near(forecast.hit_chance.unwrap(), real_chance, 0.04);
}

#[test]
fn a_forecast_of_a_walk_gives_its_time_and_the_wall_that_stops_it() {
    let wall = Barrier { from: Point::new(2.5, -1.0), to: Point::new(2.5, 1.0), ..Barrier::default() };
    let terrain = Terrain { walls: vec![wall], ..Terrain::default() };
    let mut world = World::new(Arc::default(), &RuleSet::standard(), terrain, Trial::default());
    let walker = world.spawn(&Actor::new("walker", "blue", Point::default())).unwrap();
    let forecast = |command| world.forecast(walker, &command).unwrap();
    assert_eq!(
        forecast(Command::Move { to: Point::new(0.0, 3.0) }),
        Forecast { moves: Some(300), ..Forecast::default() }
    );
    let blocked = forecast(Command::Move { to: Point::new(6.0, 0.0) });
    assert_eq!((blocked.moves, blocked.stopped_by), (Some(200), Some(Denial::WallInTheWay)));
    assert_eq!(forecast(Command::Idle).moves, None);
}

#[test]
fn a_break_off_cuts_earlier_orders_short_or_waits_for_its_time() {
    let spit_at = |first: Order| {
        let orders = [first, Order::BreakOff { at_moves: 250 }, Order::Spit(Striking::default())];
        let playback = Range::new().play(&[attacker(&[], &orders), target(3.0, &[])]);
        let spit = playback.events.last().unwrap();
        spit.at_moves - spit.moves
    };
    assert_eq!(spit_at(Order::Wait { moves: 900 }), 250);
    assert_eq!(spit_at(Order::Wait { moves: 10 }), 250);
    assert_eq!(spit_at(Order::Move { to: Point::new(0.0, 9.0) }), 300, "the step under way is finished");
}

#[test]
fn three_guns_take_turns() {
    let mut range = Range::new();
    range.wielder.hands = 3;
    range.wielder.hit_points = Some(100_000);
    let engage = Order::Engage(Firing { alternates: true, most_attacks: Some(6), ..Firing::default() });
    let playback =
        range.play(&[attacker(&[take("pistol"), take("pistol"), take("pistol")], &[engage]), target(3.0, &[])]);
    let capacity = playback.actors[0].loadout.possessions()[0].gear.capacity();
    assert_eq!(playback.actors[0].things.iter().map(|gun| capacity - gun.rounds).collect::<Vec<_>>(), [2, 2, 2]);
}

/// A watcher with a rifle, and a walker 10 m away who needs an order.
fn watched_ground() -> (World, ActorId, ActorId) {
    let mut world = world_of(&Range::new());
    let watcher = world.spawn(&armed("watcher", "blue", 0.0, "pistol")).unwrap();
    let walker = world.spawn(&armed("walker", "red", 10.0, "sword")).unwrap();
    world.command(watcher, &Command::Watch(Sector::new(0.0, 90.0))).unwrap();
    (world, watcher, walker)
}

#[test]
fn a_player_who_reacts_fires_at_once_and_a_stunned_one_does_not_react() {
    let (mut world, watcher, walker) = watched_ground();
    let walk = Command::Move { to: Point::new(10.0, 4.0) };
    assert_eq!(world.forecast(walker, &walk).unwrap().moves, Some(400));
    world.command(walker, &walk).unwrap();

    let mut stunned = world.clone();
    stunned.fighters[watcher].schedule.stun(0, 250);
    assert_eq!((stunned.advance(), stunned.now_moves()), (Pause::NeedsOrder(watcher), 360));

    assert_eq!((world.advance(), world.now_moves()), (Pause::NeedsOrder(watcher), 160));
    assert_eq!(world.actor(watcher).unwrap().reacting_to(), Some(walker));
    world.command(watcher, &Command::Fire(Gunfire::at(walker))).unwrap();
    world.advance();
    assert!(!happenings(&mut world).iter().any(|what| matches!(what, Happening::Aimed { .. })));
    assert_eq!(world.actor(watcher).unwrap().tally().shots, 1);
}

#[test]
fn a_command_that_takes_no_time_ends_a_watch() {
    let (mut world, watcher, _) = watched_ground();
    assert_eq!(world.command(watcher, &Command::FaceBearing { degrees: 180.0 }), Ok(Progress::Done));
    assert!(world.actor(watcher).unwrap().needs_order());
}

#[test]
fn the_clock_neither_goes_back_after_a_win_nor_runs_out_on_an_idle_world() {
    let (mut world, player, enemy) = duel("pistol", 2.0);
    world.fighters[enemy].body.health = Health::new(1, true);
    world.command(player, &Command::Fire(Gunfire { aim: AimLevel::None, ..Gunfire::at(enemy) })).unwrap();
    world.fighters[player].gunnery.recoil = 0.0;
    world.interrupt_at(player, 1).unwrap();
    assert!(matches!(world.advance(), Pause::Won(_)));
    let won_at_moves = world.now_moves();
    world.command(player, &Command::Idle).unwrap();
    assert_eq!((world.advance_to(u32::MAX), world.now_moves()), (Pause::NothingDue, won_at_moves));
}

#[test]
fn a_fight_ends_in_spite_of_a_controller_that_never_lets_time_pass() {
    struct Fidget;
    impl Controller for Fidget {
        fn act(&mut self, world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
            world.command(actor, &Command::Wait { moves: 0 })
        }
    }
    let mut fight = Fight::new(world_of(&Range::new()));
    fight.spawn(&armed("fidget", "blue", 0.0, "sword"), Some(Fidget)).unwrap();
    fight.set_time_limit(Some(100));
    assert_eq!([fight.advance_to(50), fight.advance_to(500)], [Pause::TimeReached, Pause::TimeUp]);
    assert_eq!(happenings(fight.world_mut()), [Happening::Denied { order: None, why: Denial::EndlessCommands }]);
}

#[test]
fn a_script_keeps_its_break_off_through_an_interruption() {
    let orders = [Order::Overwatch(Overwatch::default()), Order::BreakOff { at_moves: 500 }, Order::Wait { moves: 7 }];
    let scenario = scenario(&[attacker(&[take("pistol")], &orders), target(3.0, &[])]);
    let mut fight = Range::new().simulate(scenario).start(Trial::default()).map_controllers(Box::new);
    fight.advance_to(200);
    fight.world_mut().interrupt_at(ActorId::from_index(0), 300).unwrap();
    assert_eq!((fight.advance(), fight.world().now_moves()), (Pause::NothingDue, 507));
}
