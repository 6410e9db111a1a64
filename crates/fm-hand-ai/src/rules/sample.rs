//! A small card table for examples and tests.

use super::CardType::{self, *};
use super::Star::{self, *};
use super::{Card, CardId, CardTable, TableSetup, known};

type Printed = (u16, &'static str, CardType, u16, u16, Star, Star);

const MONSTERS: &[Printed] = &[
    (1, "Blue-eyes White Dragon", Dragon, 3000, 2500, Sun, Mars),
    (2, "Mystical Elf", Spellcaster, 800, 2000, Sun, Jupiter),
    (4, "Baby Dragon", Dragon, 1200, 700, Uranus, Sun),
    (9, "Shadow Specter", Zombie, 500, 200, Moon, Saturn),
    (10, "Blackland Fire Dragon", Dragon, 1500, 800, Mercury, Moon),
    (11, "Sword Arm of Dragon", Dinosaur, 1750, 2030, Uranus, Moon),
    (15, "Flame Swordsman", Warrior, 1800, 1600, Mars, Sun),
    (16, "Time Wizard", Spellcaster, 500, 400, Venus, Sun),
    (17, "Right Leg of the Forbidden One", Spellcaster, 200, 300, Mercury, Jupiter),
    (18, "Left Leg of the Forbidden One", Spellcaster, 200, 300, Mercury, Saturn),
    (19, "Right Arm of the Forbidden One", Spellcaster, 200, 300, Mercury, Uranus),
    (20, "Left Arm of the Forbidden One", Spellcaster, 200, 300, Mercury, Pluto),
    (21, "Exodia the Forbidden", Spellcaster, 1000, 1000, Mercury, Neptune),
    (22, "Summoned Skull", Fiend, 2500, 1200, Moon, Pluto),
    (24, "Skull Servant", Zombie, 300, 200, Moon, Neptune),
    (26, "Battle Ox", BeastWarrior, 1700, 1000, Jupiter, Moon),
    (31, "Koumori Dragon", Dragon, 1500, 1200, Moon, Jupiter),
    (35, "Dark Magician", Spellcaster, 2500, 2100, Mercury, Mars),
    (39, "Curse of Dragon", Dragon, 2000, 1500, Saturn, Pluto),
    (41, "Celtic Guardian", Warrior, 1400, 1200, Sun, Uranus),
    (45, "Oscillo Hero #2", Thunder, 1000, 500, Pluto, Sun),
    (50, "Basic Insect", Insect, 500, 700, Jupiter, Pluto),
    (58, "Kuriboh", Fiend, 300, 200, Mercury, Saturn),
    (60, "Great White", Fish, 1600, 800, Neptune, Moon),
    (69, "Thousand Dragon", Dragon, 2400, 2000, Mars, Mercury),
    (72, "Cocoon of Evolution", Insect, 0, 2000, Jupiter, Venus),
    (73, "Kairyu-shin", SeaSerpent, 1800, 1500, Neptune, Mars),
    (74, "Giant Soldier of Stone", Rock, 1300, 2000, Uranus, Venus),
    (93, "Zanki", Warrior, 1500, 1700, Uranus, Jupiter),
    (96, "Armored Zombie", Zombie, 1500, 0, Moon, Pluto),
    (97, "Dragon Zombie", Zombie, 1600, 0, Moon, Pluto),
    (142, "Flame Manipulator", Spellcaster, 900, 1000, Mars, Pluto),
    (168, "Darkfire Dragon", Dragon, 1500, 1250, Mars, Venus),
    (208, "Petit Angel", Fairy, 600, 900, Sun, Pluto),
    (380, "Blue-eyes Ultimate Dragon", Dragon, 4500, 3800, Sun, Venus),
    (391, "Zoa", Fiend, 2600, 1900, Moon, Mercury),
    (392, "Metalzoa", Machine, 3000, 2300, Moon, Mars),
    (393, "Zone Eater", Aqua, 250, 200, Neptune, Sun),
    (409, "Metal Dragon", Machine, 1850, 1700, Mars, Moon),
    (425, "Thunder Dragon", Thunder, 1600, 1500, Pluto, Jupiter),
    (426, "Stone D.", Rock, 2000, 2300, Uranus, Mars),
    (448, "Spike Seadra", SeaSerpent, 1600, 1300, Pluto, Mercury),
    (458, "Kaminari Attack", Thunder, 1900, 1400, Pluto, Venus),
    (460, "Bolt Escargot", Thunder, 1400, 1500, Pluto, Jupiter),
    (462, "The Immortal of Thunder", Thunder, 1500, 1300, Pluto, Sun),
    (470, "Magical Ghost", Zombie, 1300, 1400, Moon, Pluto),
    (473, "Vermillion Sparrow", Pyro, 1900, 1500, Mars, Venus),
    (531, "Mystical Sand", Rock, 2100, 1700, Mercury, Saturn),
    (545, "Skelgon", Zombie, 1700, 1900, Moon, Pluto),
    (551, "Dark Elf", Spellcaster, 2000, 800, Mercury, Jupiter),
    (582, "Dark Witch", Fairy, 1800, 1700, Sun, Neptune),
    (613, "Twin-headed Thunder Dragon", Thunder, 2800, 2100, Pluto, Moon),
];

/// The monsters outside the sample that are, on some terrain and against some star, the hardest in
/// the game to beat. An unseen card may be one of them, so a sure win has to allow for them.
const TOUGHEST_LEFT_OUT: &[Printed] = &[
    (67, "Perfectly Ultimate Great Moth", Insect, 3500, 3000, Jupiter, Moon),
    (362, "Millennium Shield", Warrior, 0, 3000, Uranus, Mars),
    (366, "Labyrinth Wall", Rock, 0, 3000, Uranus, Jupiter),
    (369, "Wall Shadow", Warrior, 1600, 3000, Moon, Neptune),
    (374, "Gate Guardian", Warrior, 3750, 3400, Moon, Mars),
];

const SPELLS: &[(u16, &str, CardType)] = &[
    (301, "Legendary Sword", Equip),
    (302, "Sword of Dark Destruction", Equip),
    (303, "Dark Energy", Equip),
    (306, "Insect Armor with Laser Cannon", Equip),
    (310, "Vile Germs", Equip),
    (311, "Black Pendant", Equip),
    (314, "Horn of the Unicorn", Equip),
    (315, "Dragon Treasure", Equip),
    (320, "Stop Defense", Magic),
    (325, "Machine Conversion Factory", Equip),
    (326, "Raise Body Heat", Equip),
    (328, "Power of Kaishin", Equip),
    (329, "Dragon Capture Jar", Magic),
    (330, "Forest", Magic),
    (331, "Wasteland", Magic),
    (332, "Mountain", Magic),
    (333, "Sogen", Magic),
    (334, "Umi", Magic),
    (335, "Yami", Magic),
    (336, "Dark Hole", Magic),
    (337, "Raigeki", Magic),
    (338, "Mooyan Curry", Magic),
    (339, "Red Medicine", Magic),
    (340, "Goblin's Secret Remedy", Magic),
    (341, "Soul of the Pure", Magic),
    (342, "Dian Keto the Cure Master", Magic),
    (343, "Sparks", Magic),
    (344, "Hinotama", Magic),
    (345, "Final Flame", Magic),
    (346, "Ookazi", Magic),
    (347, "Tremendous Fire", Magic),
    (348, "Swords of Revealing Light", Magic),
    (349, "Spellbinding Circle", Magic),
    (350, "Dark-piercing Light", Magic),
    (651, "Kunai with Chain", Equip),
    (653, "Warrior Elimination", Magic),
    (654, "Salamandra", Equip),
    (655, "Cursebreaker", Magic),
    (656, "Eternal Rest", Magic),
    (657, "Megamorph", Equip),
    (658, "Metalmorph", Equip),
    (660, "Stain Storm", Magic),
    (661, "Crush Card", Magic),
    (662, "Eradicating Aerosol", Magic),
    (663, "Breath of Light", Magic),
    (664, "Eternal Draught", Magic),
    (665, "Curse of Millennium Shield", Ritual),
    (669, "Shadow Spell", Magic),
    (670, "Black Luster Ritual", Ritual),
    (672, "Harpie's Feather Duster", Magic),
    (675, "Ultimate Dragon", Ritual),
    (678, "Revival of Sennen Genjin", Ritual),
    (679, "Novox's Prayer", Ritual),
    (681, "House of Adhesive Tape", Trap),
    (682, "Eatgaboon", Trap),
    (683, "Bear Trap", Trap),
    (684, "Invisible Wire", Trap),
    (685, "Acid Trap Hole", Trap),
    (686, "Widespread Ruin", Trap),
    (687, "Goblin Fan", Trap),
    (688, "Bad Reaction to Simochi", Trap),
    (689, "Reverse Trap", Trap),
    (690, "Fake Trap", Trap),
    (691, "Revived of Serpent Night Dragon", Ritual),
    (692, "Turtle Oath", Ritual),
    (695, "Puppet Ritual", Ritual),
    (696, "Javelin Beetle Pact", Ritual),
    (699, "Revival of Skeleton Rider", Ritual),
    (700, "Fortress Whale's Oath", Ritual),
];

/// Every fusion among these cards: two materials, then the result.
#[rustfmt::skip]
const FUSIONS: &[[u16; 3]] = &[
    [2, 9, 470], [2, 10, 551], [2, 17, 551], [2, 18, 551], [2, 19, 551], [2, 20, 551], [2, 21, 551],
    [2, 24, 470], [2, 45, 462], [2, 74, 531], [2, 208, 582], [2, 425, 458], [2, 426, 531],
    [2, 448, 458], [2, 460, 462], [2, 462, 458], [4, 9, 97], [4, 16, 69], [4, 17, 10], [4, 18, 10],
    [4, 19, 10], [4, 20, 10], [4, 21, 10], [4, 24, 97], [4, 41, 11], [4, 45, 425], [4, 58, 31],
    [4, 74, 426], [4, 93, 11], [4, 96, 97], [4, 97, 545], [4, 393, 448], [4, 425, 613],
    [4, 458, 613], [4, 460, 425], [4, 462, 425], [4, 470, 97], [4, 545, 39], [4, 658, 409],
    [9, 10, 97], [9, 11, 39], [9, 16, 470], [9, 17, 470], [9, 18, 470], [9, 19, 470], [9, 20, 470],
    [9, 21, 470], [9, 31, 97], [9, 41, 96], [9, 73, 39], [9, 97, 545], [9, 142, 470], [9, 168, 97],
    [9, 409, 39], [9, 425, 545], [9, 448, 545], [9, 545, 39], [10, 16, 69], [10, 24, 97],
    [10, 41, 551], [10, 45, 425], [10, 74, 426], [10, 93, 11], [10, 96, 97], [10, 97, 545],
    [10, 393, 448], [10, 425, 613], [10, 458, 613], [10, 460, 425], [10, 462, 425], [10, 470, 97],
    [10, 545, 39], [11, 16, 69], [11, 24, 39], [11, 45, 613], [11, 74, 426], [11, 96, 39],
    [11, 97, 39], [11, 393, 73], [11, 425, 613], [11, 458, 613], [11, 460, 613], [11, 462, 613],
    [11, 470, 39], [11, 545, 39], [15, 15, 473], [15, 41, 473], [15, 93, 473], [15, 142, 473],
    [15, 168, 473], [15, 334, 301], [15, 409, 473], [16, 24, 470], [16, 31, 69], [16, 39, 69],
    [16, 45, 462], [16, 73, 69], [16, 97, 69], [16, 168, 69], [16, 409, 69], [16, 425, 69],
    [16, 426, 69], [16, 448, 69], [16, 460, 462], [16, 462, 458], [16, 545, 69], [17, 24, 470],
    [17, 41, 551], [17, 45, 462], [17, 425, 458], [17, 448, 458], [17, 460, 462], [17, 462, 458],
    [18, 24, 470], [18, 41, 551], [18, 45, 462], [18, 425, 458], [18, 448, 458], [18, 460, 462],
    [18, 462, 458], [19, 24, 470], [19, 41, 551], [19, 45, 462], [19, 425, 458], [19, 448, 458],
    [19, 460, 462], [19, 462, 458], [20, 24, 470], [20, 41, 551], [20, 45, 462], [20, 425, 458],
    [20, 448, 458], [20, 460, 462], [20, 462, 458], [21, 24, 470], [21, 41, 551], [21, 45, 462],
    [21, 425, 458], [21, 448, 458], [21, 460, 462], [21, 462, 458], [24, 31, 97], [24, 41, 96],
    [24, 58, 9], [24, 73, 39], [24, 97, 545], [24, 142, 470], [24, 168, 97], [24, 409, 39],
    [24, 425, 545], [24, 448, 545], [24, 545, 39], [31, 41, 11], [31, 45, 425], [31, 74, 426],
    [31, 93, 11], [31, 96, 97], [31, 97, 545], [31, 393, 448], [31, 425, 613], [31, 458, 613],
    [31, 460, 425], [31, 462, 425], [31, 470, 97], [31, 545, 39], [39, 45, 613], [39, 425, 613],
    [39, 458, 613], [39, 460, 613], [39, 462, 613], [41, 97, 11], [41, 142, 15], [41, 168, 15],
    [41, 409, 473], [41, 425, 11], [41, 448, 11], [41, 470, 96], [41, 545, 11], [45, 69, 613],
    [45, 73, 613], [45, 97, 613], [45, 142, 462], [45, 168, 425], [45, 393, 460], [45, 409, 613],
    [45, 425, 613], [45, 426, 613], [45, 448, 613], [45, 545, 613], [69, 425, 613], [69, 458, 613],
    [69, 460, 613], [69, 462, 613], [73, 74, 426], [73, 96, 39], [73, 97, 39], [73, 425, 613],
    [73, 458, 613], [73, 460, 613], [73, 462, 613], [73, 470, 39], [73, 545, 39], [74, 97, 426],
    [74, 168, 426], [74, 409, 426], [74, 425, 426], [74, 448, 426], [74, 545, 426], [74, 551, 531],
    [74, 582, 531], [93, 97, 11], [93, 142, 15], [93, 168, 15], [93, 409, 473], [93, 425, 11],
    [93, 448, 11], [93, 545, 11], [93, 653, 96], [96, 97, 545], [96, 168, 97], [96, 409, 39],
    [96, 425, 545], [96, 448, 545], [96, 545, 39], [96, 656, 302], [97, 97, 545], [97, 168, 545],
    [97, 393, 73], [97, 409, 39], [97, 425, 545], [97, 448, 545], [97, 458, 613], [97, 460, 613],
    [97, 462, 613], [97, 470, 545], [97, 545, 39], [142, 425, 458], [142, 448, 458],
    [142, 460, 462], [142, 462, 458], [168, 393, 448], [168, 425, 613], [168, 458, 613],
    [168, 460, 425], [168, 462, 425], [168, 470, 97], [168, 545, 39], [168, 689, 73],
    [301, 302, 651], [301, 343, 654], [303, 315, 691], [303, 325, 311], [303, 350, 670],
    [303, 685, 336], [310, 657, 330], [310, 658, 661], [311, 335, 684], [315, 338, 329],
    [315, 657, 675], [325, 331, 699], [325, 334, 700], [325, 340, 662], [325, 344, 306],
    [325, 582, 672], [326, 689, 314], [328, 330, 696], [328, 334, 692], [329, 347, 686],
    [330, 346, 331], [330, 661, 310], [334, 336, 664], [334, 347, 664], [334, 663, 328],
    [335, 335, 303], [336, 660, 685], [338, 338, 688], [338, 343, 326], [339, 339, 340],
    [340, 340, 341], [341, 341, 342], [342, 342, 657], [343, 343, 344], [344, 344, 345],
    [345, 345, 346], [346, 346, 347], [349, 349, 669], [349, 655, 690], [350, 669, 348],
    [391, 658, 392], [393, 425, 73], [393, 448, 73], [393, 545, 73], [393, 686, 168],
    [409, 425, 613], [409, 458, 613], [409, 460, 613], [409, 462, 613], [409, 470, 39],
    [409, 545, 39], [425, 425, 613], [425, 426, 613], [425, 448, 613], [425, 458, 613],
    [425, 460, 613], [425, 462, 613], [425, 470, 545], [425, 545, 613], [426, 458, 613],
    [426, 460, 613], [426, 462, 613], [426, 551, 531], [426, 582, 531], [448, 458, 613],
    [448, 460, 613], [448, 462, 613], [448, 470, 545], [448, 545, 39], [458, 545, 613],
    [460, 545, 613], [462, 545, 613], [470, 545, 39], [545, 545, 39], [651, 656, 679],
    [655, 657, 689], [657, 690, 689], [658, 658, 665], [658, 660, 695], [658, 681, 325],
    [665, 695, 678], [686, 689, 690], [687, 688, 663],
    // The game finds this one by reading past the end of a list.
    [22, 31, 72],
];

/// The takers of each equip but Megamorph, which fits every monster.
const EQUIPS: &[(u16, &[u16])] = &[
    (301, &[15, 26, 41, 93]),
    (302, &[22]),
    (
        303,
        &[
            9, 10, 16, 17, 18, 19, 20, 21, 22, 24, 31, 35, 45, 58, 96, 97, 142, 168, 391, 392, 448,
            460, 462, 470, 531, 545, 551, 613,
        ],
    ),
    (306, &[50, 72, 391, 392, 473]),
    (310, &[]),
    (311, &[16, 17, 18, 19, 20, 21, 22, 24, 35, 142, 462, 470, 531, 551]),
    (314, &[10, 22, 93, 391, 392, 448, 460, 545]),
    (315, &[1, 4, 10, 11, 31, 39, 69, 73, 97, 168, 380, 409, 425, 426, 448, 545, 613]),
    (325, &[392, 409]),
    (326, &[11, 15, 31, 50, 142, 409, 473]),
    (328, &[45, 60, 73, 393, 448, 460]),
    (651, &[15, 22, 41, 93]),
    (654, &[15, 142, 168, 409, 473]),
    (658, &[391]),
];

impl CardTable {
    /// A small table for examples and tests: the spells that the rules name, and enough monsters,
    /// fusions and equips to reach every branch of the AI. It has every fusion and equip among its
    /// cards, so the hand AI answers as it would with the full table.
    pub fn sample() -> Self {
        let id = CardId::literal;
        let mut setup = TableSetup::default();
        let monster = |&(number, name, kind, attack, defense, primary, secondary): &Printed| {
            Card::new(id(number), name, kind)
                .with_stats(attack, defense)
                .with_stars(primary, secondary)
        };
        for card in MONSTERS.iter().map(monster) {
            setup.add_equip(known::MEGAMORPH, card.id);
            setup.cards.push(card);
        }
        for &(number, name, kind) in SPELLS {
            setup.cards.push(Card::new(id(number), name, kind));
        }
        for &[a, b, result] in FUSIONS {
            setup.add_fusion([id(a), id(b)], id(result));
        }
        for &(equip, takers) in EQUIPS {
            takers.iter().for_each(|&monster| setup.add_equip(id(equip), id(monster)));
        }
        setup.add_ritual(id(675), [id(1); 3], id(380));
        let left_out: Vec<_> = TOUGHEST_LEFT_OUT.iter().map(monster).collect();
        Self::build(setup, &left_out).expect("the sample names only its own cards")
    }
}
