//! The town in Bevy. A left click sends the army, a right click builds a hut, and the space bar works the keep's gate.

use bevy::{color::palettes::css, input::common_conditions::input_just_pressed, prelude::*};
use bevy_ecs_tiled::prelude::{TiledMap, TiledPlugin};
use bevy_waybake::{DebugPlugin, prelude::*};

const RADIUS: f32 = 6.0;
const HUT: Vec2 = Vec2::new(40.0, 32.0);
/// In front of all the map's layers.
const DEPTH: f32 = 10.0;

#[derive(Component)]
struct Soldier;

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../data").into(), ..default() };
    let window = Window { title: "waybake".into(), resolution: (1024, 640).into(), ..default() };
    let window = WindowPlugin { primary_window: Some(window), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(assets).set(window).set(ImagePlugin::default_nearest()))
        .add_plugins((TiledPlugin::default(), WaybakePlugin::default(), DebugPlugin))
        .add_systems(Startup, load)
        .add_systems(
            Update,
            (
                send_army.run_if(input_just_pressed(MouseButton::Left)),
                build_hut.run_if(input_just_pressed(MouseButton::Right)),
                work_gate.run_if(input_just_pressed(KeyCode::Space)),
            ),
        )
        .add_observer(populate)
        .add_observer(take_ferry)
        .run()
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(TiledMap(assets.load("town.tmx")));
    commands.insert_resource(NavLevel(assets.load("bevy.nav")));
    commands.spawn(Door::new("keep gate", true));
}

fn populate(
    loaded: On<MapLoaded>,
    mut commands: Commands,
    navigation: Res<Navigation>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) -> Result {
    if loaded.is_reload {
        return Ok(());
    }
    let map = navigation.map();
    let [least, most] = map.bounds().map(Vec2::from);
    commands.spawn((Camera2d, Transform::from_translation(least.midpoint(most).extend(0.0))));

    let disc = Mesh2d(meshes.add(Circle::new(RADIUS)));
    let [blue, gold] = [css::ROYAL_BLUE, css::GOLD].map(|colour| MeshMaterial2d(materials.add(Color::from(colour))));
    let at = |point: [f32; 2]| Transform::from_translation(Vec2::from(point).extend(DEPTH));
    let (farm, inn) = (map.marker("farm")?.position(), map.marker("inn")?.position());
    let market = map.marker("market")?.position();
    for _ in 0..40 {
        commands.spawn((Soldier, Mover(MoverSettings::minion(RADIUS, 90.0)), at(market), disc.clone(), blue.clone()));
    }
    for walker in 0..12 {
        let rounds = if walker % 2 == 0 { [farm, inn] } else { [inn, farm] };
        let mover = Mover(MoverSettings::new(RADIUS, 35.0 + 2.0 * walker as f32));
        commands.spawn((mover, MoverOrder::Alone(Order::patrol(rounds)), at(rounds[0]), disc.clone(), gold.clone()));
    }
    Ok(())
}

fn pointer(window: &Window, (camera, transform): (&Camera, &GlobalTransform)) -> Option<Vec2> {
    camera.viewport_to_world_2d(transform, window.cursor_position()?).ok()
}

fn send_army(
    mut commands: Commands,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    army: Query<Entity, With<Soldier>>,
) {
    let Some(goal) = pointer(&window, *camera) else { return };
    for soldier in &army {
        commands.entity(soldier).insert(MoverOrder::Group(Order::go_to(goal).partial(true), None));
    }
}

fn build_hut(mut commands: Commands, window: Single<&Window>, camera: Single<(&Camera, &GlobalTransform)>) {
    let Some(site) = pointer(&window, *camera) else { return };
    let transform = Transform::from_translation(site.extend(DEPTH));
    commands.spawn((Obstacle::rectangle(HUT), Sprite::from_color(css::SADDLE_BROWN, HUT), transform));
}

fn work_gate(mut gate: Single<&mut Door>) {
    gate.is_open = !gate.is_open;
}

fn take_ferry(event: On<MoverEvent>, mut navigation: ResMut<Navigation>) -> Result {
    if let EventKind::LinkReached { .. } = event.kind {
        navigation.finish_link(event.entity)?;
    }
    Ok(())
}
