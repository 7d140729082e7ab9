//! How some engines and games mark obstacles, each as the config that says so.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Convention {
    pub name: &'static str,
    pub config: &'static str,
}

pub(crate) const CONVENTIONS: [Convention; 4] = [GRID_ENGINE, BONFIRE, LIBGDX, STARDEW_VALLEY];

pub(crate) const GRID_ENGINE: Convention = Convention {
    name: "grid-engine",
    config: r#"
        default_rules = false
        tile_shapes = false
        solid = { kind = "tile", property = "ge_collide", value = true }
        walkable = { kind = "tile" }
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
