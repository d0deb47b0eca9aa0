//! What `bungalow::waypoints` gained.

use super::*;

mod of_link {
    use super::*;
    use bungalow::waypoints::Link as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_origin {
    use super::*;
    use bungalow::waypoints::Origin as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}

mod of_waypoint_id {
    use super::*;
    use bungalow::waypoints::WaypointId as It;
    fn traits()
    where
        It: Serialize + DeserializeOwned,
    {
    }
}
