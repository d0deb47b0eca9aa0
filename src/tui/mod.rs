pub(crate) struct Look;
impl Look {
    pub(crate) fn of_environment(_: bool, _: bool) -> Self {
        Self
    }
}
pub(crate) struct Launch {
    pub(crate) origin: crate::store::Origin,
    pub(crate) options: bungalow::formats::ReadOptions,
    pub(crate) seed: u64,
    pub(crate) look: Look,
    pub(crate) plan: Option<bungalow::crowd::Solution>,
}
pub(crate) fn run(_: Launch) -> Result<(), String> {
    Ok(())
}
