//! What one asker keeps between routes.

use serde::{Deserialize, Serialize};

use super::change::Extent;
use super::finders::Finders;
use super::{Change, Profile};
use crate::grid::Size;
use crate::search::{Experience, Pathfinder, Query, Scratch};

/// One asker's working memory, and what it has done on each profile's grid.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    is_repeatable: bool,
    experience: Vec<(Profile, Experience)>,
    #[serde(skip)]
    scratch: Option<Box<Scratch>>,
}

impl Clone for Memory {
    /// The copy starts with no working memory.
    fn clone(&self) -> Self {
        let experience = self.experience.iter().map(|(profile, it)| (*profile, it.as_saved()));
        Self { is_repeatable: self.is_repeatable, experience: experience.collect(), scratch: None }
    }
}

impl Memory {
    /// For a run, whose routes must not depend on what others have asked.
    pub(crate) fn repeatable() -> Self {
        Self { is_repeatable: true, ..Self::default() }
    }

    pub(crate) const fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    /// For when tiles have changed. Locks don't change the grid with every door open, so what has
    /// been done so far counts towards preparing that one.
    pub(crate) fn forget(&mut self, change: &Change) {
        let Extent::Cells(cells) = &change.ground else { return self.experience.clear() };
        self.experience.retain(|(profile, _)| profile.size() <= Finders::REPAIRED);
        let plain_work = self.of(Profile::PLAIN).work();
        for (profile, experience) in &mut self.experience {
            if change.moves_found_places || *profile != Profile::UNLOCKED {
                experience.note_edits(cells.len());
                experience.forget_regions();
            }
        }
        if !change.moves_found_places {
            self.of(Profile::UNLOCKED).inherit(plain_work);
        }
    }

    fn place_of(&mut self, profile: Profile) -> usize {
        self.experience.iter().position(|it| it.0 == profile).unwrap_or_else(|| {
            self.experience.push((profile, Experience::new(self.is_repeatable)));
            self.experience.len() - 1
        })
    }

    fn of(&mut self, profile: Profile) -> &mut Experience {
        let at = self.place_of(profile);
        &mut self.experience[at].1
    }

    /// Whether it has done enough on a profile's grid to have that prepared.
    pub(super) fn has_earned(&self, profile: Profile, size: Size) -> bool {
        self.experience.iter().any(|it| it.0 == profile && it.1.has_earned(size))
    }

    /// Forgets what a copy would not have.
    pub(crate) fn forget_regions(&mut self) {
        self.experience.iter_mut().for_each(|(_, it)| it.forget_regions());
    }

    pub(super) fn query<'a>(&'a mut self, finder: &'a Pathfinder, profile: Profile) -> Query<'a> {
        let mut at = self.place_of(profile);
        // Experience that outlived its pathfinder would have all that it has earned made again at
        // each query. So it is kept for no more profiles than pathfinders are.
        if at > Finders::room_for_others(finder.grid().size()) {
            self.experience.remove(usize::from(self.experience[0].0 == Profile::PLAIN));
            at -= 1;
        }
        finder.query(self.scratch.get_or_insert_default(), &mut self.experience[at].1)
    }
}
