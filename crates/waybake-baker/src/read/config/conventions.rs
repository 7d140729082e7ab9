//! How some engines and games mark obstacles, each as the config that says so.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Convention {
    pub name: &'static str,
    pub config: &'static str,
}

pub(crate) const CONVENTIONS: [Convention; 7] =
    [GRID_ENGINE, BONFIRE, LIBGDX, STARDEW_VALLEY, TUXEMON, MANA_WORLD, WORKADVENTURE];

pub(crate) const GRID_ENGINE: Convention = Convention {
    name: "grid-engine",
    config: r#"
        default_rules = false
        tile_shapes = false
        solid = { kind = "tile", property = "ge_collide", value = true }
        walkable = { kind = "tile" }
        one_way = [
            { kind = "tile", property = "ge_collide_up", value = true, closed_from = "up" },
            { kind = "tile", property = "ge_collide_right", value = true, closed_from = "right" },
            { kind = "tile", property = "ge_collide_down", value = true, closed_from = "down" },
            { kind = "tile", property = "ge_collide_left", value = true, closed_from = "left" },
        ]
    "#,
};

const BONFIRE: Convention = Convention {
    name: "bonfire",
    config: r#"
        default_rules = false
        solid = { class = "collision" }
    "#,
};

/// The engine has no rule of its own. Its games mostly ask whether a tile has the property at all.
const LIBGDX: Convention = Convention {
    name: "libgdx",
    config: r#"
        solid = { property = "blocked", value = ["", true] }
    "#,
};

/// An object on the object layer of the same name gives its properties to the cell under it.
pub(crate) const STARDEW_VALLEY: Convention = Convention {
    name: "stardew-valley",
    config: r#"
        default_rules = false
        tile_shapes = false
        solid = [
            { layer = "Buildings", kind = "tile" },
            { layer = "Back", property = "Passable", value = false },
        ]
        not_solid = { layer = "Buildings", property = "Shadow", value = true }
        open = { layer = "Buildings", property = "Passable", value = true }
        terrain = { layer = "Back", property = "Water", value = true, terrain = "water", cost = "blocked" }
    "#,
};

pub(crate) const TUXEMON: Convention = Convention {
    name: "tuxemon",
    config: r#"
        default_rules = false
        solid = { class = "collision" }
        one_way = [
            { kind = "tile", property = "enter_from", value = "*", enter_property = "enter_from" },
            { kind = "tile", property = "exit_from", value = "?*", leave_property = "exit_from" },
        ]
    "#,
};

const MANA_WORLD: Convention = Convention {
    name: "the-mana-world",
    config: r#"
        [[exit]]
        class = "warp"
        map_property = "dest_map"
        x_property = "dest_x"
        y_property = "dest_y"
        in_tiles = true
    "#,
};

const WORKADVENTURE: Convention = Convention {
    name: "workadventure",
    config: r#"
        default_rules = false
        tile_shapes = false
        solid = { kind = "tile", property = "collides", value = true }
        exit = { kind = "object", property = "exitUrl", value = "?*", map_property = "exitUrl" }
    "#,
};
