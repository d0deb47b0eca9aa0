//! What `bungalow::crowd` offered.

use super::*;

mod of_crowd {
    use super::*;
    use bungalow::crowd::Crowd as It;
    fn new(
        grid: &grid::Grid,
        cells: impl IntoIterator<Item = grid::Cell>,
        seed: u64,
    ) -> Result<It, crowd::CrowdError> {
        It::new(grid, cells, seed)
    }
    fn position(it: &It, agent: usize) -> grid::Cell {
        It::position(it, agent)
    }
    fn has_arrived(it: &It, agent: usize) -> bool {
        It::has_arrived(it, agent)
    }
    fn is_cut_off(it: &It, agent: usize) -> bool {
        It::is_cut_off(it, agent)
    }
    const fn jam(it: &It) -> Option<grid::Cell> {
        It::jam(it)
    }
    fn send(it: &mut It, agent: usize, goal: grid::Cell) {
        It::send(it, agent, goal)
    }
    fn gather(
        it: &mut It,
        agents: &[usize],
        hub: grid::Cell,
        is_wanted: impl Fn(grid::Cell) -> bool,
    ) {
        It::gather(it, agents, hub, is_wanted)
    }
    fn step(it: &mut It) -> bool {
        It::step(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_crowd_error {
    use super::*;
    use bungalow::crowd::CrowdError as It;
    fn variants(it: It) -> It {
        match it {
            It::Blocked(a, b) => It::Blocked(identity::<usize>(a), identity::<grid::Cell>(b)),
            It::SharedStart(a, b, c) => It::SharedStart(
                identity::<usize>(a),
                identity::<usize>(b),
                identity::<grid::Cell>(c),
            ),
            It::SharedGoal(a, b, c) => It::SharedGoal(
                identity::<usize>(a),
                identity::<usize>(b),
                identity::<grid::Cell>(c),
            ),
            other => other,
        }
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Eq
            + Error
            + fmt::Display,
    {
    }
}

mod of_solution {
    use super::*;
    use bungalow::crowd::Solution as It;
    fn paths(it: &It) -> &[Vec<grid::Cell>] {
        It::paths(it)
    }
    fn sum_of_costs(it: &It) -> usize {
        It::sum_of_costs(it)
    }
    fn makespan(it: &It) -> usize {
        It::makespan(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug + PartialEq + Eq,
    {
    }
}

mod of_solver {
    use super::*;
    use bungalow::crowd::Solver as It;
    fn new(
        grid: &grid::Grid,
        trips: &[(grid::Cell, grid::Cell)],
        seed: u64,
    ) -> Result<It, crowd::CrowdError> {
        It::new(grid, trips, seed)
    }
    fn advance(it: &mut It, work: usize) -> crowd::Status {
        It::advance(it, work)
    }
    fn status(it: &It) -> crowd::Status {
        It::status(it)
    }
    const fn solution(it: &It) -> Option<&crowd::Solution> {
        It::solution(it)
    }
    fn is_polished(it: &It) -> bool {
        It::is_polished(it)
    }
    fn lower_bound(it: &It) -> Option<usize> {
        It::lower_bound(it)
    }
    fn traits()
    where
        It: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug,
    {
    }
}

mod of_status {
    use super::*;
    use bungalow::crowd::Status as It;
    fn variants(it: It) -> It {
        match it {
            It::Measuring => It::Measuring,
            It::Searching => It::Searching,
            It::Solved => It::Solved,
            It::Impossible => It::Impossible,
            other => other,
        }
    }
    fn traits()
    where
        It: Send
            + Sync
            + Unpin
            + UnwindSafe
            + RefUnwindSafe
            + Clone
            + Copy
            + fmt::Debug
            + PartialEq
            + Eq,
    {
    }
}
