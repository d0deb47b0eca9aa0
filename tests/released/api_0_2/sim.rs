//! What `bungalow::sim` gained.

use bungalow::grid::{Cell, Keys, Point};
use bungalow::level::{Edit, Level, LevelError, Place};
use bungalow::navigator::RouteOptions;
use bungalow::sim::{Command, CommandError, Ending, Event, Fate, Refusal, Run, RunError, Sim};

use super::*;

mod of_agent {
    use super::*;
    use bungalow::sim::Agent as It;
    fn via(it: &It) -> &[Place] {
        It::via(it)
    }
    const fn keys(it: &It) -> Keys {
        It::keys(it)
    }
    const fn route_options(it: &It) -> RouteOptions {
        It::route_options(it)
    }
    const fn lives(it: &It) -> u32 {
        It::lives(it)
    }
    fn legs_ahead(it: &It) -> impl Iterator<Item = (Point, bool)> {
        It::legs_ahead(it)
    }
}

mod of_command {
    use super::*;
    use bungalow::sim::Command as It;
    fn variants(it: It) {
        match it {
            It::TakePortal { agent, to, .. } => _ = identity::<(usize, Option<Cell>)>((agent, to)),
            It::PlayOn => {}
            _ => {}
        }
    }
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_command_error {
    use super::*;
    use bungalow::sim::CommandError as It;
    fn variants(it: It) {
        match it {
            It::NoPortal => {}
            _ => {}
        }
    }
}

mod of_ending {
    use super::*;
    use bungalow::sim::Ending as It;
    fn fields(it: It) {
        let _: u64 = it.tick;
        let _: usize = it.player;
        let _: Fate = it.fate;
    }
    fn traits()
    where
        It: Send + Sync + Clone + Copy + fmt::Debug + PartialEq + Eq + Serialize + DeserializeOwned,
    {
    }
}

mod of_event {
    use super::*;
    use bungalow::sim::Event as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_event_kind {
    use super::*;
    use bungalow::sim::EventKind as It;
    fn variants(it: It) {
        match it {
            It::Took(a) => _ = identity::<(Keys,)>((a,)),
            It::Portal(a, b) => _ = identity::<(Cell, Cell)>((a, b)),
            _ => {}
        }
    }
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_fate {
    use super::*;
    use bungalow::sim::Fate as It;
    const fn name(it: It) -> &'static str {
        It::name(it)
    }
    fn variants(it: It) {
        match it {
            It::Won => {}
            It::Caught(a) => _ = identity::<(usize,)>((a,)),
            It::Shot(a) => _ = identity::<(usize,)>((a,)),
            _ => {}
        }
    }
    fn traits()
    where
        It: Send + Sync + Clone + Copy + fmt::Debug + PartialEq + Eq + Serialize + DeserializeOwned,
    {
    }
}

mod of_journey {
    use super::*;
    use bungalow::sim::Journey as It;
    fn fields(it: It) {
        let _: Vec<Cell> = it.via;
        let _: Keys = it.keys;
    }
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_recording {
    use super::*;
    use bungalow::sim::Recording as It;
    const MOST_TICKS: u64 = It::MOST_TICKS;
    const fn new(level: Level, seed: u64) -> It {
        It::new(level, seed)
    }
    const fn ticks(it: &It) -> u64 {
        It::ticks(it)
    }
    const fn seed(it: &It) -> u64 {
        It::seed(it)
    }
    fn start(it: &It) -> Result<Sim, LevelError> {
        It::start(it)
    }
    fn command(it: &mut It, sim: &mut Sim, command: Command) -> Result<(), CommandError> {
        It::command(it, sim, command)
    }
    fn apply(it: &mut It, sim: &mut Sim, edit: Edit) -> Result<Edit, LevelError> {
        It::apply(it, sim, edit)
    }
    fn tick(it: &mut It, sim: &mut Sim) -> Vec<Event> {
        It::tick(it, sim)
    }
    fn truncate(it: &mut It, ticks: u64) {
        It::truncate(it, ticks)
    }
    fn feed(it: &It, sim: &mut Sim) -> Result<(), Refusal> {
        It::feed(it, sim)
    }
    fn level_at(it: &It, ticks: u64) -> Level {
        It::level_at(it, ticks)
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug,
    {
    }
}

mod of_refusal {
    use super::*;
    use bungalow::sim::Refusal as It;
    fn variants(it: It) {
        match it {
            It::Command(a) => _ = identity::<(CommandError,)>((a,)),
            It::Edit(a) => _ = identity::<(LevelError,)>((a,)),
            _ => {}
        }
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + Error,
    {
    }
}

mod of_run {
    use super::*;
    use bungalow::sim::Run as It;
    const fn ticks(it: &It) -> u64 {
        It::ticks(it)
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + Serialize + DeserializeOwned,
    {
    }
}

mod of_run_error {
    use super::*;
    use bungalow::sim::RunError as It;
    fn variants(it: It) {
        match it {
            It::OtherLevel => {}
            It::Damaged => {}
            _ => {}
        }
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + PartialEq + Eq + Error,
    {
    }
}

mod of_sim {
    use super::*;
    use bungalow::sim::Sim as It;
    const fn ending(it: &It) -> Option<Ending> {
        It::ending(it)
    }
    fn hits(it: &It, agent: usize) -> u32 {
        It::hits(it, agent)
    }
    fn save(it: &It) -> Run {
        It::save(it)
    }
    fn restore(it: &mut It, run: &Run) -> Result<(), RunError> {
        It::restore(it, run)
    }
}
