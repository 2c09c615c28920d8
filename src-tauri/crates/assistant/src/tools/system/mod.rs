//! The `system` category.

register! {
    status,
    disk,
    processes,
    history,
    updates,
}

use skerry_protocol::{Gauge, Tone};

/// The node's own thresholds for a disk, used for every gauge so that a colour means one thing.
const WARNING_PERCENT: f64 = 85.0;
const CRITICAL_PERCENT: f64 = 90.0;

pub(super) fn tone(percent: f64) -> Tone {
    match percent {
        CRITICAL_PERCENT.. => Tone::Bad,
        WARNING_PERCENT.. => Tone::Warning,
        _ => Tone::Good,
    }
}

fn gauge(label: &str, reading: Option<(f64, String)>) -> Gauge {
    let label = label.to_owned();
    match reading {
        Some((percent, detail)) => {
            // Whole, so that a sentence and a window cannot round 12.5 two ways.
            Gauge { label, percent: Some(percent.round().clamp(0.0, 100.0)), detail, tone: tone(percent) }
        }
        None => Gauge { label, percent: None, detail: "Could not be read".to_owned(), tone: Tone::Neutral },
    }
}
