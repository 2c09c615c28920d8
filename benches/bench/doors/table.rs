//! The times of all features by all doors, and the few rows that stand for them in the report.

use super::{
    door::Door,
    features::{Feature, Job},
};
use crate::report::{Comparison, Samples};

pub struct Cell<'a> {
    pub feature: &'a Feature,
    pub door: Door,
    pub tenth: Samples,
    pub full: Samples,
}

impl<'a> Cell<'a> {
    /// It has no time, and so misses any target.
    pub fn failed(feature: &'a Feature, door: Door) -> Self {
        let [tenth, full] = [(); 2].map(|()| Samples::from_iter([f64::NAN]));
        Self { feature, door, tenth, full }
    }
}

pub fn print(features: &[Feature], cells: &[Cell]) {
    println!("\nMedian milliseconds at a tenth of the size, and at the full size.\n");
    println!("| Feature | Job | {} |", Door::ALL.map(|door| door.to_string()).join(" | "));
    println!("|---|---|{}", "---|".repeat(Door::ALL.len()));
    for feature in features {
        let times = Door::ALL.map(|door| {
            let cell = cells.iter().find(|cell| cell.door == door && cell.feature.name == feature.name);
            cell.map_or(String::new(), |cell| {
                format!("{:.0}, {:.0}", cell.tenth.median(), cell.full.median())
            })
        });
        println!("| {} | {:?} | {} |", feature.name, feature.job, times.join(" | "));
    }
}

/// For each door and kind of job, the feature that grew most, and any other that missed.
pub fn worst_growth(mut cells: Vec<Cell>) -> Vec<Comparison> {
    let growth = |cell: &Cell| cell.full.median() / cell.tenth.median();
    let group = |cell: &Cell| (cell.door, cell.feature.job);
    cells.sort_by(|a, b| group(a).cmp(&group(b)).then(growth(b).total_cmp(&growth(a))));
    let row = |cell: &Cell| Comparison {
        name: format!("Ten times the size, {}: {}", cell.door, cell.feature.name),
        unit: "ms",
        skerry: cell.full.clone(),
        baseline: cell.tenth.clone(),
        target: Some(match cell.feature.job {
            Job::Same => 2.0,
            Job::Tenfold => 10.0,
        }),
    };
    let groups = cells.chunk_by(|a, b| group(a) == group(b));
    let rows = groups.flat_map(|cells| cells.iter().map(row).enumerate());
    rows.filter(|(place, row)| *place == 0 || !row.is_met()).map(|(_, row)| row).collect()
}
