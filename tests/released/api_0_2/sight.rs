//! What `bungalow::sight` gained.

use super::*;

mod of_sighting {
    use super::*;
    use bungalow::sight::Sighting as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}
