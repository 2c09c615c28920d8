//! The shipped skills, and the owner's own in the data folder. Files are read at each use, so an edit counts at once.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::PathBuf,
};

use skerry_protocol::{BrokenSkill, ErrorCode, Problem, Reply, SkillList};
use skerry_scrub::Scrubber;

use super::file::{Skill, named, read_skill_file, skill_bytes};
use crate::{Assistant, words::listed};

/// Each folder of `skills/` in this crate, with its file.
const SHIPPED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/skills.rs"));
const FILE: &str = "SKILL.md";
const MOST_OWN: usize = 100;

pub struct Shelf<'a> {
    folder: PathBuf,
    scrubber: &'a Scrubber,
}

impl Assistant {
    pub fn skills(&self) -> Shelf<'_> {
        Shelf { folder: self.home.path().join("skills"), scrubber: &self.scrubber }
    }
}

impl Shelf<'_> {
    pub fn list(&self) -> Reply<SkillList> {
        let (skills, broken) = self.read()?;
        Ok(SkillList { skills: skills.into_values().map(|skill| skill.info).collect(), broken })
    }

    pub fn find(&self, name: &str) -> Reply<Skill> {
        let (mut skills, broken) = self.read()?;
        skills.remove(name).ok_or_else(|| match broken.iter().find(|broken| broken.name == name) {
            Some(broken) => Problem::new(
                ErrorCode::Invalid,
                format!("The skill {} is broken. {}", named(name), broken.reason),
            ),
            None => {
                let names = listed(&Vec::from_iter(skills.keys()), 20);
                Problem::new(
                    ErrorCode::NotFound,
                    format!("There is no skill {}. There is {names}.", named(name)),
                )
            }
        })
    }

    /// That of the owner's own file even if it is broken, so that it can be mended.
    pub fn text(&self, name: &str) -> Reply<String> {
        match self.has_own(name)? {
            true => {
                read_skill_file(&self.path(name)).map_err(|reason| Problem::new(ErrorCode::Invalid, reason))
            }
            false => Ok(self.find(name)?.text),
        }
    }

    pub fn has_own(&self, name: &str) -> Reply<bool> {
        Ok(self.own_names()?.iter().any(|own| own == name))
    }

    /// The skill that this text would be saved as.
    pub fn check(&self, text: &str) -> Reply<Skill> {
        let skill = Skill::parse(text, None).map_err(|reason| Problem::new(ErrorCode::Invalid, reason))?;
        let safe = self.scrubber.secrets(&skill.text);
        if let Some(line) = safe.lines().zip(skill.text.lines()).position(|(safe, typed)| safe != typed) {
            let message =
                format!("Line {} looks like a secret, and a skill is sent to models. Remove it.", line + 1);
            return Err(Problem::new(ErrorCode::HoldsSecret, message));
        }
        let own = self.own_names()?;
        if own.len() >= MOST_OWN && !own.contains(&skill.info.name) {
            return Err(Problem::new(ErrorCode::Limit, too_many()));
        }
        Ok(skill)
    }

    /// The owner's own file exactly as it is, for a snapshot.
    pub fn bytes(&self, name: &str) -> Reply<Option<Vec<u8>>> {
        let read = || skill_bytes(&self.path(name));
        self.has_own(name)?.then(read).transpose().map_err(|reason| {
            let message = format!("{reason} Move {} away yourself.", self.path(name).display());
            Problem::new(ErrorCode::Invalid, message)
        })
    }

    /// `name` is a checked skill's, or one of the owner's own. `None` deletes the file, and no other in its folder.
    pub fn put(&self, name: &str, file: Option<&[u8]>) -> Reply<()> {
        let folder = self.folder.join(name);
        let write = |bytes| {
            fs::create_dir_all(&folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            Ok(file.persist(self.path(name)).map(drop)?)
        };
        let changed = match file {
            Some(bytes) => write(bytes),
            None if self.has_own(name)? => {
                fs::remove_file(self.path(name)).map(|()| drop(fs::remove_dir(&folder)))
            }
            None => Ok(()),
        };
        changed.map_err(|error| self.unusable(error))
    }

    pub(super) fn read(&self) -> Reply<(BTreeMap<String, Skill>, Vec<BrokenSkill>)> {
        let (mut skills, mut broken) = (BTreeMap::new(), Vec::new());
        let shipped = SHIPPED.iter().map(|&(name, text)| (name.to_owned(), Ok(text.to_owned()), false));
        let own = self.own_names()?.into_iter().enumerate().map(|(index, name)| {
            let text = if index < MOST_OWN { read_skill_file(&self.path(&name)) } else { Err(too_many()) };
            (name, text.map(|text| self.scrubber.secrets(&text).into_owned()), true)
        });
        for (name, text, is_own) in shipped.chain(own) {
            match text.and_then(|text| Skill::parse(&text, Some(&name))) {
                Ok(mut skill) => {
                    skill.info.own = is_own;
                    skills.insert(name, skill);
                }
                Err(reason) => broken.push(BrokenSkill { name, reason }),
            }
        }
        broken.extend(self.misplaced());
        Ok((skills, broken))
    }

    /// Sound skills under a file name that is not looked at, which would otherwise be missing with no word.
    fn misplaced(&self) -> impl Iterator<Item = BrokenSkill> {
        let is_skill =
            |path: &PathBuf| read_skill_file(path).is_ok_and(|text| Skill::parse(&text, None).is_ok());
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter(|entry| !entry.path().join(FILE).exists()).take(MOST_OWN).filter_map(move |entry| {
            let path = entry.path();
            let found =
                [path.join("skill.md"), path.join("SKILL.md.txt"), path].into_iter().find(is_skill)?;
            let file = named(&found.file_name()?.to_string_lossy());
            let reason = format!("Its file must be NAME/{FILE} in the skills folder, and is {file}.");
            Some(BrokenSkill { name: entry.file_name().into_string().ok()?, reason })
        })
    }

    pub fn own_names(&self) -> Reply<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| self.unusable(error))?,
        };
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut names: Vec<_> = names.filter(|name| self.path(name).exists()).collect();
        names.sort();
        Ok(names)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name).join(FILE)
    }

    fn unusable(&self, source: io::Error) -> Problem {
        skerry_store::StoreError::Folder { path: self.folder.clone(), source }.into()
    }
}

fn too_many() -> String {
    format!("Skerry takes {MOST_OWN} skills of your own at most. Delete one first.")
}
