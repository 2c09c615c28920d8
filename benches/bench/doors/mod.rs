//! Every feature through every door that has it, at the sizes that must feel instant and at a tenth of them.

mod door;
mod endurance;
mod features;
mod table;
mod world;
mod writes;

use std::time::Duration;

use tokio::runtime::Runtime;

use self::{
    door::{Door, Entrance},
    features::Feature,
    table::Cell,
    world::World,
};
use crate::report::{Comparison, Samples};

/// A quick feature gets more rounds, until they have taken the least time. A slow one stops at the most.
const ROUNDS: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(300);
const MOST_TIME: Duration = Duration::from_secs(2);

pub fn compare() -> Vec<Comparison> {
    Runtime::new().expect("a runtime starts").block_on(async {
        let worlds = [World::new(10), World::new(1)];
        let features = features::all(&worlds[0]);
        let mut entrances = worlds.each_ref().map(Entrance::new);
        let (mut cells, mut put_off) = (Vec::new(), Vec::new());
        for door in Door::ALL {
            eprintln!("Measuring the features through {door}.");
            for entrance in &mut entrances {
                entrance.open(door).await;
            }
            for feature in features.iter().filter(|feature| door.has(feature)) {
                if door.waits_for_desktop(feature) {
                    put_off.push((door, feature));
                } else {
                    cells.push(race(&entrances, door, feature).await);
                }
            }
        }
        for (door, feature) in put_off {
            cells.push(race(&entrances, door, feature).await);
        }
        table::print(&features, &cells);
        let mut rows = table::worst_growth(cells);
        let [tenth, full] = entrances;
        drop(tenth);
        rows.extend(endurance::memory(full).await);
        rows.push(endurance::idling(&worlds[1]));
        rows
    })
}

/// The sizes take turns. The first round only warms up.
async fn race<'a>(entrances: &[Entrance<'_>; 2], door: Door, feature: &'a Feature) -> Cell<'a> {
    let (mut times, mut spent) = (<[Samples; 2]>::default(), Duration::ZERO);
    for round in 0.. {
        for (entrance, times) in entrances.iter().zip(&mut times) {
            let millis = match entrance.time(door, feature, round).await {
                Ok(millis) => millis,
                Err(answer) => {
                    eprintln!("Wrong answer to {} through {door}: {answer:.1000}", feature.name);
                    return Cell::failed(feature, door);
                }
            };
            if round > 0 {
                times.add(millis);
                spent += Duration::from_secs_f64(millis / 1000.0);
            }
        }
        if spent > MOST_TIME || (round >= ROUNDS && spent > LEAST_TIME) {
            break;
        }
    }
    let [tenth, full] = times;
    Cell { feature, door, tenth, full }
}
