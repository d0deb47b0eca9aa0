//! What is particular to GameMaker's rooms.

use super::Project;

const ROOM: &str = "rooms/r/r.yy";

/// A room of 5x5 cells of 16 pixels, with one `obj_wall` whose mask is 44x44 with its origin in the
/// middle, and more instances on a layer that is named for collision.
fn room(collision_kind: u8, wall: &str, others: &str) -> Project {
    let instance = format!(
        r#"{{"name":"inst_1A_2","objectId":{{"name":"obj_wall","path":"Objects/WALL.yy"}},"x":40,"y":40,{wall}}}"#
    );
    let room = format!(
        r#"{{"roomSettings":{{"Width":84,"Height":76}},"layers":[{{"name":"Collisions","instances":[{instance},{others}]}}],"resourceType":"GMRoom",}}"#
    );
    let sprite = format!(
        r#"{{"width":16,"height":16,"bbox_left":0,"bbox_top":0,"bbox_right":43,"bbox_bottom":43,"collisionKind":{collision_kind},"sequence":{{"xorigin":22,"yorigin":22}}}}"#
    );
    let object = r#"{"spriteId":{"name":"s","path":"s.yy"},"properties":[{"name":"locked","value":"True"}]}"#;
    let project = Project::default().with(ROOM, &room).with("s.yy", &sprite);
    let objects = ["wall", "obj_door", "obj_warp_block", "obj_collide_script"];
    objects.iter().fold(project, |it, name| it.with(&format!("objects/{name}.yy"), object))
}

#[test]
fn a_mask_turns_unless_it_is_a_plain_rectangle() {
    let middle = |kind, wall| room(kind, wall, "").open(ROOM).picture[8..29].to_owned();
    assert_eq!(middle(1, ""), ".###. / .###. / .###.");
    assert_eq!(middle(2, ""), "..#.. / .###. / ..#..");
    assert_eq!(middle(3, r#""scaleX":-2"#), "..#.. / ##### / ..#..");
    let thin = r#""scaleX":1.2,"scaleY":0.2,"rotation":45"#;
    assert_eq!(middle(5, thin), "...#. / ..#.. / .#...");
    assert_eq!(middle(1, thin), ".###. / .###. / .###.");
    assert!(room(0, "", "").open(ROOM).notes.contains("precise masks of: obj_wall"));
}

#[test]
fn an_instance_has_its_object_s_variables_and_what_its_code_assigns() {
    let instance = |name, class, at, rest| {
        format!(
            r#"{{"name":"{name}","objectId":{{"name":"{class}","path":"objects/{class}.yy"}},"x":{at},"y":{at},"scaleX":0.1,"scaleY":0.1,{rest}}},"#
        )
    };
    let unlocked = r#""properties":[{"propertyId":{"name":"locked"},"value":"False"}]"#;
    let others = [
        instance("inst_B", "obj_warp_block", 8, r#""hasCreationCode":true"#),
        instance("Back", "obj_door", 72, unlocked),
        instance("Front", "obj_door", 8, ""),
        instance("inst_C", "obj_collide_script", 24, ""),
    ];
    let seen = room(1, r#""hasCreationCode":true"#, &others.concat())
        .with("rooms/r/InstanceCreationCode_inst_B.gml", "x = 72\ntarget = Back; // upstairs")
        .with("rooms/r/InstanceCreationCode_inst_1A_2.gml", "image_yscale = 0.2")
        .open(ROOM);
    // The locked door is at the top left, and the open one at the bottom right.
    assert_eq!(seen.picture, "#.... / ..... / .###. / ..... / .....");
    let settings = seen.navigator.level().settings();
    assert_eq!(settings.portals.len(), 1, "{seen:?}");
    assert!(!seen.notes.contains("Collisions"), "{seen:?}");
    assert!(seen.notes.lines().any(|line| line == "took as locked doors: Front"), "{seen:?}");
}

#[test]
fn the_parent_of_the_walls_is_asked_about_if_it_has_other_children() {
    let child = |parent| {
        format!(
            r#"{{"spriteId":{{"path":"s.yy"}},"parentObjectId":{{"name":"{parent}","path":"{parent}.yy"}}}}"#
        )
    };
    let cart = r#"{"objectId":{"name":"obj_cart","path":"cart.yy"},"x":72,"y":40,"scaleX":0.2,"scaleY":2}"#;
    let project = room(1, r#""scaleX":0.2,"scaleY":0.2"#, cart)
        .with("objects/wall.yy", &child("props"))
        .with("props.yy", "{}");
    project.clone().with("cart.yy", &child("props")).refuses(ROOM, "`props` may be walls too");
    let seen = project.with("cart.yy", &child("obj_wall")).with("obj_wall.yy", "{}").open(ROOM);
    assert_eq!(seen.picture, "....# / ....# / ..#.# / ....# / ....#");
}

#[test]
fn what_gamemaker_would_need_and_cannot_be_read_is_named() {
    let file = |text| Project::default().with(ROOM, text);
    file(r#"{"name":"r","modelName": "GMRoom"}"#).refuses(ROOM, "older than 2.3");
    file(r#"{"resourceType":"GMProject",}"#).refuses(ROOM, "open one of the project's rooms");
    file("<room>\n<caption/></room>").refuses(ROOM, "GameMaker 1");
    let deep = format!("{{\"resourceType\":\"GMRoom\",{}", "\"layers\":[{".repeat(100_000));
    Project::default().with("a.yy", &deep).refuses("a.yy", "bad JSON");
    let mut project = room(1, "", "");
    let own_parent = r#"{"parentObjectId":{"name":"obj_wall","path":"objects/wall.yy"}}"#;
    project.clone().with("objects/wall.yy", own_parent).refuses(ROOM, "circle");
    project.take("s.yy");
    project.refuses(ROOM, "the sprite `s.yy` was not found");
    let (field, room) = (Project::of_case("gm-05-collision-tiles"), "rooms/rm_field/rm_field.yy");
    field.replacing(room, "[-9,", "[-9000000000000,").refuses(room, "don't fit");
}
