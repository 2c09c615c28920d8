//! This computer's real disks, with the figures that `df` gives.

use std::path::{Path, PathBuf};

use skerry_scrub::Scrubber;
use sysinfo::{DiskRefreshKind, Disks};

use crate::{Disk, Usage, text};

struct Mount {
    device: String,
    file_system: String,
    path: PathBuf,
}

/// Blocks. The root comes first.
pub(super) fn read(scrubber: &Scrubber) -> Vec<Disk> {
    let Ok(listed) = Disks::new_with_refreshed_list_specifics(DiskRefreshKind::nothing()) else {
        return Vec::new();
    };
    let mounts = listed.iter().map(|disk| Mount {
        device: disk.name().to_string_lossy().into_owned(),
        file_system: disk.file_system().to_string_lossy().into_owned(),
        path: disk.mount_point().to_owned(),
    });
    // A container has single files mounted from its host's disk.
    let folders = mounts.filter(|mount| mount.path.is_dir());
    real_disks(folders.collect()).iter().filter_map(|mount| measure(mount, scrubber)).collect()
}

/// Each device once, under its shortest path. The root counts whatever it is, such as an overlay.
fn real_disks(mut mounts: Vec<Mount>) -> Vec<Mount> {
    mounts.retain(|mount| {
        mount.path == Path::new("/")
            || mount.device.starts_with("/dev/")
            || matches!(mount.file_system.as_str(), "zfs" | "apfs" | "NTFS" | "ReFS")
    });
    mounts.sort_by_key(|mount| (mount.path.components().count(), mount.path.clone()));
    let mut disks: Vec<Mount> = Vec::new();
    for mount in mounts {
        if disks.iter().all(|disk| disk.device != mount.device && disk.path != mount.path) {
            disks.push(mount);
        }
    }
    disks
}

/// sysinfo leaves out the count of free blocks, and so would show reserved space as used.
fn measure(mount: &Mount, scrubber: &Scrubber) -> Option<Disk> {
    let space = fs4::statvfs(&mount.path).ok().filter(|space| space.total_space() > 0)?;
    let usage = Usage {
        used_bytes: space.total_space().saturating_sub(space.free_space()),
        total_bytes: space.total_space(),
    };
    let label = text::line(scrubber, &mount.path.to_string_lossy(), text::NAME)?;
    Some(Disk::new(label, usage, space.available_space(), None))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(table: &str) -> Vec<String> {
        let mounts = table.lines().map(|line| {
            let [device, path, file_system] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                panic!("not a mount: {line}")
            };
            Mount { device: device.into(), file_system: file_system.into(), path: path.into() }
        });
        real_disks(mounts.collect()).iter().map(|mount| mount.path.display().to_string()).collect()
    }

    #[test]
    fn each_real_device_is_kept_once_with_the_root_first() {
        let laptop = "/dev/sda2 /home btrfs
                      /dev/sda1 /boot/efi vfat
                      /dev/sda2 / btrfs
                      overlay /var/lib/docker/overlay2/a/merged overlay
                      app.AppImage /tmp/.mount_app fuse.app
                      tank/films /films zfs";
        assert_eq!(kept(laptop), ["/", "/films", "/boot/efi"]);
    }

    #[test]
    fn the_overlay_root_of_a_container_counts() {
        assert_eq!(kept("/dev/vdb /data ext4\noverlay / overlay"), ["/", "/data"]);
    }
}
