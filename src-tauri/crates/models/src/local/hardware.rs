//! How much model this computer can carry.

use std::{fs, process::Stdio, time::Duration};

use skerry_protocol::ModelFit;
use tokio::{process::Command, time::timeout};

use super::Entry;

/// A larger model answers too slowly on a processor alone.
const MOST_BILLIONS_WITHOUT_GPU: f32 = 4.0;
/// A computer sold with 8 GB reports less, because firmware and built-in graphics take their part.
const REPORTED_BYTES_PER_GB: u64 = 900_000_000;
/// For the context and the working buffers, beside the weights.
const GPU_OVERHEAD_BYTES: u64 = 2_000_000_000;
const DRIVER_DEADLINE: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy)]
pub struct Hardware {
    pub memory_bytes: u64,
    pub gpu_bytes: Option<u64>,
}

impl Hardware {
    pub async fn detect() -> Self {
        let memory_bytes = memory_bytes();
        let gpu_bytes = if cfg!(all(target_os = "macos", target_arch = "aarch64")) {
            // Apple's graphics may use about this much of the shared memory.
            Some(memory_bytes / 3 * 2)
        } else {
            nvidia_bytes().await.max(amd_bytes())
        };
        Self { memory_bytes, gpu_bytes }
    }

    pub fn fit(&self, entry: &Entry) -> ModelFit {
        let is_on_gpu =
            self.gpu_bytes.is_some_and(|gpu| gpu.saturating_sub(GPU_OVERHEAD_BYTES) >= entry.size_bytes);
        if self.memory_bytes < u64::from(entry.ram_gb) * REPORTED_BYTES_PER_GB {
            ModelFit::TooLarge
        } else if entry.billion_parameters <= MOST_BILLIONS_WITHOUT_GPU || is_on_gpu {
            ModelFit::Quick
        } else {
            ModelFit::Slow
        }
    }
}

fn memory_bytes() -> u64 {
    let wanted =
        sysinfo::RefreshKind::nothing().with_memory(sysinfo::MemoryRefreshKind::nothing().with_ram());
    sysinfo::System::new_with_specifics(wanted).map_or(0, |system| system.total_memory())
}

async fn nvidia_bytes() -> Option<u64> {
    let mut query = Command::new("nvidia-smi");
    query.args(["--query-gpu=memory.total", "--format=csv,noheader,nounits"]);
    let output =
        timeout(DRIVER_DEADLINE, query.stdin(Stdio::null()).kill_on_drop(true).output()).await.ok()?.ok()?;
    let listed = String::from_utf8_lossy(&output.stdout);
    listed.lines().filter_map(|mebibytes| mebibytes.trim().parse::<u64>().ok()).max().map(|most| most << 20)
}

fn amd_bytes() -> Option<u64> {
    let cards = fs::read_dir("/sys/class/drm").ok()?.flatten();
    let sizes =
        cards.filter_map(|card| fs::read_to_string(card.path().join("device/mem_info_vram_total")).ok());
    sizes.filter_map(|bytes| bytes.trim().parse().ok()).max()
}
