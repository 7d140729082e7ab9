//! What the words in a name suggest, in the main languages of Tiled's users.
//!
//! In the lists, `stem*` is any word that starts so, and `*stem*` any name that holds it, as for scripts without
//! spaces. Any other entry is a whole word, which may have an `s` added.

use crate::read::quote::clipped;
use std::collections::BTreeMap;

/// How many letters of a name are looked at.
const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sense {
    /// It exists in order to block: `Colliders`.
    Collision,
    /// It is built to keep people out, and may still be only a picture: `Fence`.
    Barrier,
    /// It is usually in the way: `Trees`.
    Scenery,
    /// It says where one can walk: `Walkable`.
    Walkable,
    /// It leads over something: `Bridge`.
    Crossing,
    /// It is picked up, moves about or only detects: `Coins`.
    Passer,
    /// It serves something other than blocking: `Exits`.
    Purpose,
    /// It is drawn over the movers: `Above Player`.
    Overhead,
    /// It is only there to be seen: `Shadows`.
    Art,
    /// It stops something other than walking: `CameraBounds`.
    Elsewhere,
    /// `No` in `NoCollision`.
    Denial,
    /// `Up` in `ge_collide_up`.
    Direction,
    /// `Is` in `isSolid`.
    Filler,
}

const WORDS: [(Sense, &str); 13] = [
    (
        Sense::Collision,
        "*collision* *collid* *colision* *colisi* collison* colli coll nonblock* nonsolid* unblock* obstacle* obstruct* blocker blocking blocked blockade \
         blockage impass* unpass* unwalk* nowalk* solid solidity hitbox hitboxes barrier \
         colisão colisao colisões colisoes colisor* obstáculo obstaculo bloqueo bloqueio bloqueado sólido solido barrera barreira \
         bloquant bloqué solide infranchissable barrière barriere *kollision* hindernis* blockiert unbegehbar \
         ostacol* botsing* obstakel* kolizj* przeszkod* kolize překážk* çarpışma* carpisma* engel engeller \
         tabrakan rintangan penghalang törmäy* ütköz* \
         коллиз* колиз* коліз* столкнов* зіткнен* препятств* перешкод* преград* барьер* непроход* \
         *碰撞* *障碍* *障礙* *阻挡* *阻擋* *不可通行* *不可行走* *当たり* *当り* *あたり判定* *衝突* *コリジョン* *コライダ* *障害* *通行不* *進入禁止* \
         *충돌* *장애물* *콜리전* *이동불가*",
    ),
    (
        Sense::Barrier,
        "wall fence border boundary boundaries bound limit block brick hedge barricade railing cliff meta physics \
         pared paredes parede muro muralla valla cerca borde borda límite limite bloque bloco \
         mur muraille clôture cloture bordure wand wände waende mauer mauern zaun zäune grenze grenzen \
         muri parete pareti confini muur muren ściana ściany sciana sciany zeď zdi vägg väggar duvar duvarlar dinding tembok \
         стен* стін* забор* паркан* границ* огражд* *墙* *牆* *边界* *邊界* *围栏* *栅栏* *壁* *柵* *境界* *벽* *울타리* *경계*",
    ),
    (
        Sense::Scenery,
        "water river lake sea ocean pond lava tree forest rock boulder mountain building house pit chasm \
         agua água río rio lago árbol arbol árboles arboles árvore arvore roca rocha pedra montaña casa edificio \
         eau rivière lac arbre rocher montagne maison bâtiment batiment wasser fluss baum bäume baeume felsen berge haus häuser gebäude \
         acqua fiume albero alberi rocce edifici bomen woda drzewa skały budynki ağaç* pohon \
         вода река озеро дерев* камни скал* горы дома здани* 水 水面 水域 河 河流 湖 海 川 池 山 木 岩 岩石 *树* *樹* *建筑* *建築* *建物* *房子* 물 강 나무 바위 건물",
    ),
    (
        Sense::Walkable,
        "walk walkable passable traversable navigable navmesh caminable transitable caminhável marchable praticable begehbar \
         percorribile calpestabile проходим* *可行走* *可通行* *通行可* *이동가능*",
    ),
    (
        Sense::Crossing,
        "bridge footbridge pier jetty puente ponte ponti pont brücke* bruecke* brug bruggen mosty köprü* jembatan мост* *桥* *橋* *다리*",
    ),
    (
        Sense::Passer,
        "coin gem pickup powerup collectible collectable loot health heart potion ammo fruit \
         enemy enemies monster mob zombie creature critter animal chicken cow sheep slime npc player hero spawn* trigger sensor checkpoint \
         moneda moeda enemigo inimigo jugador jogador animales animais pièce ennemi joueur animaux münze* gegner spieler tiere \
         moneta monete nemici giocatore monety gracz wrogowie монет* враг* игрок* *金币* *金幣* *敌人* *玩家* *怪物* *コイン* 敵 *プレイヤー* *코인* *몬스터* *플레이어*",
    ),
    (Sense::Overhead, "above over overhead canopy encima sobre acima dessus über ueber sopra над"),
    (
        Sense::Purpose,
        "door gate exit entrance portal warp teleport* transition ladder stair zone area region room chest item event path \
         waypoint point start goal interact* action trap spike hazard damage death sign shop grass farm* \
         puerta porta porte tür türen salida saída sortie ausgang zona двер* выход* зон* *门* *出口* *区域* *ドア* *エリア* 문",
    ),
    (
        Sense::Art,
        "art deco* shadow* background bg backdrop foreground fg front top upper crown leaves parallax ground floor detail effect fx \
         anim* reflection* shallow visual* graphic* sprite edge shore foam carpet paper roof* ceiling overlay techo tejado toit dach крыш* *屋顶* *屋根* *지붕* \
         sombra fondo fundo suelo piso chão déco* ombre fond sol deko* schatten hintergrund boden ombra sfondo \
         тен* фон декор* пол *装饰* *裝飾* *装飾* *背景* *影* *地板* *床* *장식* *배경* *그림자* *바닥*",
    ),
    (
        Sense::Elsewhere,
        "camera cam light lighting sound audio music sight vision view bullet projectile fog ui minimap",
    ),
    (
        Sense::Denial,
        "no non not without nonblock* noncoll* nocoll* nonsolid* unblock* sin sem sans ohne kein keine senza bez без *无* *無* *なし* *없음*",
    ),
    (Sense::Direction, "up down left right north south east west top bottom"),
    (Sense::Filler, "is has can b ge tile layer type kind movement move player es est ist"),
];

/// The senses of all the words in a name.
#[derive(Clone, Copy)]
pub(super) struct Senses {
    bits: u16,
    /// Those of the last word that is no filler. It says what the whole is: a `chicken coop` is no chicken.
    last: u16,
    /// Whether every word is a known one.
    pub are_all_known: bool,
    /// Whether it has a word for collisions beside one for something else, as `trees_blocking` has.
    pub is_tagged_for_collisions: bool,
}

/// Remembers what it has looked up, since names and words repeat.
#[derive(Default)]
pub(super) struct Dictionary {
    names: BTreeMap<String, Senses>,
    words: BTreeMap<String, u16>,
}

impl Dictionary {
    pub fn senses(&mut self, name: &str) -> Senses {
        let name = clipped(name, LONGEST_NAME);
        if let Some(&known) = self.names.get(name) {
            return known;
        }
        let words: Vec<u16> = words_of(name).into_iter().map(|word| self.bits_of(word)).collect();
        let bits = words.iter().fold(0, |all, word| all | word);
        let has_other_word = words.iter().any(|word| word & (bit(Sense::Collision) | bit(Sense::Filler)) == 0);
        let senses = Senses {
            bits,
            last: words.iter().copied().rfind(|&word| word != bit(Sense::Filler)).unwrap_or(0),
            are_all_known: !words.contains(&0),
            is_tagged_for_collisions: bits & bit(Sense::Collision) != 0
                && bits & bit(Sense::Denial) == 0
                && has_other_word,
        };
        self.names.insert(name.to_owned(), senses);
        senses
    }

    fn bits_of(&mut self, word: String) -> u16 {
        *self.words.entry(word).or_insert_with_key(|word| {
            let holding = WORDS.iter().filter(|(_, list)| list.split(' ').any(|entry| fits(entry, word)));
            holding.fold(0, |bits, &(sense, _)| bits | bit(sense))
        })
    }
}

impl Senses {
    pub fn has(self, sense: Sense) -> bool {
        self.bits & bit(sense) != 0
    }

    /// As `non-blocking` does.
    pub fn denies_blocking(self) -> bool {
        self.has(Sense::Denial) && self.has(Sense::Collision)
    }

    /// `Above` alone may as well mean above the ground.
    pub fn is_over_the_player(self) -> bool {
        self.has(Sense::Overhead) && self.has(Sense::Passer) && !self.has(Sense::Collision)
    }

    /// The one sense that the name has as a whole, if that bears on walking.
    pub fn main(self) -> Option<Sense> {
        use Sense::*;
        if self.has(Denial) {
            return self.has(Walkable).then_some(Collision);
        }
        let is_meant = |&sense: &Sense| match sense {
            Passer => self.last & bit(Passer) != 0,
            Barrier | Scenery | Crossing => self.has(sense) && !self.has(Art),
            _ => self.has(sense),
        };
        [Collision, Crossing, Walkable, Overhead, Passer, Purpose, Barrier, Scenery]
            .into_iter()
            .find(is_meant)
            .filter(|_| !self.has(Elsewhere))
    }
}

fn bit(sense: Sense) -> u16 {
    1 << sense as u16
}

fn fits(entry: &str, word: &str) -> bool {
    match entry.strip_suffix('*') {
        Some(stem) => stem.strip_prefix('*').map_or_else(|| word.starts_with(stem), |part| word.contains(part)),
        None => word.strip_prefix(entry).is_some_and(|rest| matches!(rest, "" | "s" | "层" | "層")),
    }
}

/// In lower case. Words end at anything but a letter, and before the capital in `objectsOnCollide` or `NPCSpawns`.
fn words_of(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let follows_small = index > 0 && letters[index - 1].is_lowercase();
        let starts_a_word =
            letters.get(index + 1..index + 3).is_some_and(|next| next.iter().all(|letter| letter.is_lowercase()));
        if letter.is_uppercase() && (follows_small || starts_a_word) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
