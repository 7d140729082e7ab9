//! A yard of 400 × 200 with a wall down its middle, and an app that plays in it.

use bevy_app::prelude::*;
use bevy_asset::{AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use bevy_waybake::{NavAsset, prelude::*};
use waybake_baker::{BakeOptions, Baked, Level, Shape, bake};

pub const WEST: Vec2 = Vec2::new(50.0, 100.0);
pub const EAST: Vec2 = Vec2::new(350.0, 100.0);

/// The only way through the wall is the gate.
pub fn level() -> Level {
    let mut level = Level::new(400.0, 200.0);
    level.add_wall(Shape::rectangle(190.0, 0.0, 20.0, 70.0)).add_wall(Shape::rectangle(190.0, 130.0, 20.0, 70.0));
    level.add_door("gate", Shape::rectangle(190.0, 70.0, 20.0, 60.0), true);
    level
}

pub fn baked(level: &Level) -> Baked {
    bake(level, &BakeOptions::for_radius(6.0)).unwrap()
}

#[derive(Resource, Default)]
pub struct Heard {
    pub events: Vec<(Entity, &'static str)>,
    pub refusals: Vec<(Entity, String)>,
    pub loads: Vec<bool>,
}

pub struct Game(pub App);

impl Game {
    /// Each frame is one fixed step.
    pub fn without_map(assets: AssetPlugin, plugin: WaybakePlugin) -> Game {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).init_resource::<Heard>();
        app.add_observer(|on: On<MoverEvent>, mut heard: ResMut<Heard>| heard.events.push((on.entity, on.kind.name())));
        app.add_observer(|on: On<MapLoaded>, mut heard: ResMut<Heard>| heard.loads.push(on.is_reload));
        app.add_observer(|on: On<Refused>, mut heard: ResMut<Heard>| {
            heard.refusals.push((on.entity, on.error.to_string()));
        });
        Game(app)
    }

    pub fn on(level: &Level, plugin: WaybakePlugin) -> Game {
        let mut game = Game::without_map(AssetPlugin::default(), plugin);
        game.enter(level);
        game
    }

    pub fn new() -> Game {
        Game::on(&level(), WaybakePlugin { interpolate: false })
    }

    pub fn enter(&mut self, level: &Level) {
        let handle = self.world().resource_mut::<Assets<NavAsset>>().add(NavAsset(baked(level).into_map()));
        self.world().insert_resource(NavLevel(handle));
        self.run(2);
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.0.update());
    }

    pub fn spawn(&mut self, at: Vec2, bundle: impl Bundle) -> Entity {
        self.world().spawn((Transform::from_translation(at.extend(7.0)), bundle)).id()
    }

    pub fn walker(&mut self, at: Vec2, bundle: impl Bundle) -> Entity {
        self.spawn(at, (Mover(MoverSettings::hero(6.0, 160.0)), bundle))
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    pub fn put(&mut self, entity: Entity, at: Vec2) {
        self.insert(entity, Transform::from_translation(at.extend(7.0)));
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.0.world().get(entity).unwrap()
    }

    pub fn at(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.truncate()
    }

    pub fn status(&self, entity: Entity) -> Status {
        self.get::<Motion>(entity).status()
    }

    pub fn heard(&self) -> &Heard {
        self.0.world().resource()
    }

    pub fn navigation(&mut self) -> Mut<'_, Navigation> {
        self.world().resource_mut()
    }

    pub fn can_cross(&mut self) -> bool {
        self.navigation().map().route(WEST, EAST).is_ok()
    }

    #[track_caller]
    pub fn assert_near(&self, entity: Entity, point: Vec2, within: f32) {
        assert!(self.at(entity).distance(point) <= within, "{} is not near {point}", self.at(entity));
    }
}
