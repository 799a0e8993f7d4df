//! The built-in controllers, compiled as a game's own would be. If one used anything private, this would not build.

use std::sync::Arc;

// The controllers' `crate::` paths now lead to the public interface.
pub use proofhouse_rules::*;

#[path = "../src/controllers/mod.rs"]
pub mod controllers;

#[test]
fn a_copy_outside_the_crate_plays_as_the_original_does() {
    let mut walker = Actor::new("walker", "blue", Point::new(0.0, 0.0));
    walker.orders = vec![Order::Move { to: Point::new(2.0, 0.0) }, Order::Spit(Striking::default()), Order::Reload];
    let mut scenario = Scenario::default();
    scenario.actors = vec![walker, Actor::new("target", "red", Point::new(5.0, 0.0))];
    let catalog = Arc::new(Catalog::default());
    let trial = Trial::new(1, 0);

    let mut original = Simulation::shared(&catalog, &RuleSet::standard(), &scenario).unwrap().start(trial);
    original.advance();
    let mut copy = Fight::new(World::new(catalog, &RuleSet::standard(), Terrain::default(), trial));
    for actor in &scenario.actors {
        copy.spawn(actor, Some(controllers::Script::new(&actor.orders))).unwrap();
    }
    copy.advance();

    let events = copy.world_mut().take_events();
    assert_eq!(events.len(), 4, "two steps, a spit and a denial");
    assert_eq!(events, original.world_mut().take_events());
}
