//! LDtk's levels: values by their names, and entities by their pixels.

use std::fs;

use bungalow::formats::ReadOptions;
use bungalow::grid::{Cell, Kind};
use serde_json::{Value, json};

use crate::support::{opening, opening_file};

/// A project whose level is one row, with the values 0, 1, 2… of these names from 1 on.
fn project(layer: &str, names: &[&str]) -> Value {
    let values =
        names.iter().zip(1..).map(|(name, value)| json!({ "value": value, "identifier": name }));
    let grid = json!({ "__identifier": layer, "__type": "IntGrid", "__cWid": names.len() + 1, "__cHei": 1,
        "__gridSize": 16, "intGridCsv": (0..=names.len()).collect::<Value>() });
    json!({ "defs": { "layers": [{ "identifier": layer, "intGridValues": values.collect::<Value>() }] },
        "levels": [{ "identifier": "One", "layerInstances": [grid] }] })
}

fn picture(project: &Value, options: &ReadOptions) -> String {
    opening(project.to_string(), options).unwrap().picture
}

#[test]
fn dirt_is_solid_in_a_platformer_and_walked_on_from_above() {
    let plain = ReadOptions::default();
    assert_eq!(picture(&project("Collisions", &["dirt", "ladder", "stone"]), &plain), ".#.#");
    assert_eq!(
        picture(&project("Terrain", &["dirt", "tallGrass", "stone_wall", "water"]), &plain),
        "...##"
    );
}

#[test]
fn walls_and_legend_choose_by_name_or_number() {
    let (project, plain) = (project("Stuff", &["dirt", "ladder", "stone"]), ReadOptions::default);
    assert_eq!(picture(&project, &plain().walls("Stone")), "...#");
    assert_eq!(picture(&project, &plain().walls("1").walls("ladder")), ".##.");
    assert_eq!(
        picture(&project, &plain().legend("dirt", Kind::Floor).legend("0", Kind::Void)),
        "#..#"
    );
    let error = opening(project.to_string(), &plain().walls("rock")).unwrap_err();
    assert!(error.contains("dirt, ladder, stone"), "{error}");
}

#[test]
fn an_entity_lies_where_its_pivot_and_its_layers_offset_say() {
    let mut project = project("Stuff", &["floor", "floor", "floor"]);
    let hero =
        json!({ "__identifier": "Hero", "__grid": [0, 1], "__pivot": [0.5, 1], "px": [8, 16] });
    let entities = json!({ "__identifier": "Folk", "__type": "Entities", "__cWid": 4, "__cHei": 1,
        "__gridSize": 16, "__pxTotalOffsetX": 32, "entityInstances": [hero] });
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(entities);
    let level = opening(project.to_string(), &ReadOptions::default()).unwrap().navigator;
    assert_eq!(level.locate("Hero"), Ok(Cell::new(2, 0)));
}

#[test]
fn a_level_file_takes_its_names_from_the_project_beside_its_folder() {
    let (folder, mut project) =
        (tempfile::tempdir().unwrap(), project("Stuff", &["ladder", "wall"]));
    let (whole, part) = (folder.path().join("game.ldtk"), folder.path().join("game/One.ldtkl"));
    fs::create_dir(folder.path().join("game")).unwrap();
    fs::write(&part, project["levels"][0].to_string()).unwrap();
    project["levels"][0] =
        json!({ "identifier": "One", "layerInstances": null, "externalRelPath": "game/One.ldtkl" });
    fs::write(&whole, project.to_string()).unwrap();
    for file in [whole, part] {
        assert_eq!(opening_file(&file, ReadOptions::default()).unwrap().picture, "..#");
    }
}

#[test]
fn a_background_is_not_taken_for_the_walls_that_it_shows() {
    let (mut both, mut back) =
        (project("Ground", &["wall", "floor"]), project("Background", &["floor", "wall"]));
    for list in ["/defs/layers", "/levels/0/layerInstances"] {
        let layer = back.pointer_mut(list).unwrap()[0].take();
        both.pointer_mut(list).unwrap().as_array_mut().unwrap().push(layer);
    }
    assert_eq!(picture(&both, &ReadOptions::default()), ".#.");
    assert_eq!(picture(&both, &ReadOptions::default().walls("Background:2")), "..#");
}
