//! Samples, their medians, and the table that sets them against the targets.

use std::fmt;

pub struct Comparison {
    pub name: String,
    pub unit: &'static str,
    pub skerry: Samples,
    pub baseline: Samples,
    /// The largest ratio of the medians that passes, or `None` for a row that only informs.
    pub target: Option<f64>,
}

#[derive(Clone, Default)]
pub struct Samples(Vec<f64>);

impl Comparison {
    pub fn is_met(&self) -> bool {
        self.target.is_none_or(|target| self.ratio() <= target)
    }

    fn ratio(&self) -> f64 {
        self.skerry.median() / self.baseline.median()
    }
}

impl Samples {
    pub fn add(&mut self, sample: f64) {
        self.0.push(sample);
        self.0.sort_by(f64::total_cmp);
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self(self.0.iter().map(|sample| sample * factor).collect())
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    fn quantile(&self, share: f64) -> f64 {
        self.0[((self.0.len() - 1) as f64 * share).round() as usize]
    }
}

impl FromIterator<f64> for Samples {
    fn from_iter<All: IntoIterator<Item = f64>>(all: All) -> Self {
        let mut samples = Self::default();
        all.into_iter().for_each(|sample| samples.add(sample));
        samples
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share| self.quantile(share));
        f.pad(&format!("{median:.1} ({low:.1}-{high:.1})"))
    }
}

/// Prints Markdown, ready for the docs.
pub fn print(comparisons: &[Comparison]) {
    println!("\nMedians, with the middle half of the runs in brackets.\n");
    println!("| {:42} | {:21} | {:21} | Ratio | Target      |", "Measure", "Skerry", "Baseline");
    println!("|{:-<44}|{:-<23}|{:-<23}|-------|-------------|", "", "", "");
    for row @ Comparison { name, unit, skerry, baseline, target } in comparisons {
        let (name, ratio) = (format!("{name} ({unit})"), row.ratio());
        let verdict = if row.is_met() { "met" } else { "MISSED" };
        let target = target.map_or("none".to_owned(), |target| format!("{target} {verdict}"));
        println!("| {name:42} | {skerry:21} | {baseline:21} | {ratio:5.3} | {target:11} |");
    }
}
