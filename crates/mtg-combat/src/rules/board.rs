//! A checked board.

use std::borrow::Cow;
use std::sync::Arc;

use tiebreak_core::Budget;

use super::game::Seat;
use super::play::check_attack;
use super::{
    AttackedPermanent, AttackerId, Attacking, Block, BlockerId, Creature, Ignored, IllegalAction,
    Keyword, Model, Play, Scene, Score, Setup, SetupError, SetupErrorKind,
};

/// What checking a declaration may spend on the choices of the triggers before it.
const CHECKING_BUDGET: u64 = 10_000_000;

/// A board that has passed its checks: two players, at the moment before combat begins.
///
/// ```
/// use mtg_combat::{Board, Creature, Player, Setup};
///
/// let board = |toughness| Board::new(Setup::new(Player::new(20, [Creature::new(2, toughness)]), Player::default()));
/// assert_eq!(board(2)?.attackers().len(), 1);
/// assert!(board(0).is_err());
/// # Ok::<(), mtg_combat::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    setup: Arc<Setup>,
    /// The creatures by their own figures and keywords.
    model: Model,
    /// The board as a game, if there is more to it than that.
    scene: Option<Arc<Scene>>,
}

impl Board {
    /// Checks a setup.
    ///
    /// # Errors
    ///
    /// Fails on a number out of range, more than 1,000 creatures or 64 different ones on a side,
    /// a position that names nothing, lethal damage on a creature, and values so large that a
    /// score could be taken for a win.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let setup = Arc::new(setup);
        let too_many =
            |side| SetupError::at(format_args!("{side}.creatures"), SetupErrorKind::TooManyKinds);
        let model = Model::of_setup(&setup).map_err(too_many)?;
        let permanents = setup.defender.permanents.iter();
        let prizes: i64 = permanents
            .map(|walker| {
                i64::from(walker.value.unwrap_or(walker.counters))
                    + i64::from(walker.counters) * i64::from(setup.weights.life)
            })
            .sum();
        if let Some(end) = model.overflow().or(Some(model.score_range().end() + prizes)
            .filter(|&end| end >= i64::from(Score::LETHAL.0)))
        {
            return Err(SetupError::at("objective", SetupErrorKind::ScoreTooLarge(end)));
        }
        let is_special = |creature: &Creature| {
            creature.has_abilities()
                || creature.commander_damage.is_some()
                || creature.keywords.intersects(Keyword::COMPILED)
        };
        let creatures = || setup.attacker.creatures.iter().chain(&setup.defender.creatures);
        let is_plain = setup.defender.permanents.is_empty() && !creatures().any(is_special);
        let scene = (!is_plain).then(|| Arc::new(Scene::new(&setup, &model)));
        if creatures().any(|creature| creature.damage > 0) {
            Self::check_wounds(&setup, scene.as_deref())?;
        }
        Ok(Self { setup, model, scene })
    }

    /// A lord may keep alive a creature that its own toughness would not.
    fn check_wounds(setup: &Setup, scene: Option<&Scene>) -> Result<(), SetupError> {
        for (seat, key, player) in [
            (Seat::Active, "attacker", &setup.attacker),
            (Seat::Defending, "defender", &setup.defender),
        ] {
            let mut position = 0;
            for (index, creature) in player.creatures.iter().enumerate() {
                let unit = scene.map(|scene| &scene.state[seat].creatures[position]);
                let (toughness, keywords) = unit
                    .map_or((creature.toughness, creature.keywords), |unit| {
                        (unit.toughness, unit.keywords)
                    });
                if !keywords.contains(Keyword::Indestructible) {
                    SetupError::unless_in_range(
                        format_args!("{key}.creatures[{index}].damage"),
                        creature.damage,
                        0..=toughness.max(1) as u32 - 1,
                    )?;
                }
                position += creature.count as usize;
            }
        }
        Ok(())
    }

    /// The data that the board was made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every creature of the attacking player.
    pub fn attackers(&self) -> impl ExactSizeIterator<Item = AttackerId> + Clone + use<> {
        self.model.attackers()
    }

    /// Every creature of the defending player.
    pub fn blockers(&self) -> impl ExactSizeIterator<Item = BlockerId> + Clone + use<> {
        self.model.blockers()
    }

    /// The attacking player's creature at a position.
    pub fn attacker(&self, id: AttackerId) -> Option<&Creature> {
        self.setup.attacker.creature(id.0)
    }

    /// The defending player's creature at a position.
    pub fn blocker(&self, id: BlockerId) -> Option<&Creature> {
        self.setup.defender.creature(id.0)
    }

    /// The lines of rules text that could matter to this combat and are not played. An answer is
    /// right about the real game only if there are none.
    pub fn ignored(&self) -> Vec<Ignored> {
        Ignored::in_combat([&self.setup.attacker.creatures, &self.setup.defender.creatures])
    }

    /// Whether any creature says what it is [attacking](Creature::attacking).
    pub fn has_given_attack(&self) -> bool {
        self.setup.attacker.creatures.iter().any(|creature| creature.attacking.is_some())
    }

    /// The attack and the blocks that the creatures are marked with. If none says what it attacks,
    /// all of the attacking player's attack the other player.
    pub fn given_play(&self) -> Play {
        let pair = |(position, creature): (usize, &Creature)| {
            Some(Block { attacker: creature.blocking?, blocker: BlockerId(position) })
        };
        self.given_attack(self.setup.defender.copies().enumerate().filter_map(pair).collect())
    }

    pub(crate) fn given_attack(&self, blocks: Vec<Block>) -> Play {
        if !self.has_given_attack() {
            return Play::new(self.attackers().collect(), blocks);
        }
        let (mut attackers, mut permanents) = (Vec::new(), Vec::new());
        for (attacker, creature) in self.attackers().zip(self.setup.attacker.copies()) {
            attackers.extend(
                creature.attacking.filter(|&what| what != Attacking::Nothing).map(|_| attacker),
            );
            if let Some(Attacking::Permanent(permanent)) = creature.attacking {
                permanents.push(AttackedPermanent { attacker, permanent: permanent as usize });
            }
        }
        Play::new(attackers, blocks).at_permanents(permanents)
    }

    /// Whether the blocker may block the attacker, alone or in company, before any trigger. For a
    /// whole declaration, see [`check_blocks`](Self::check_blocks).
    pub fn can_block(&self, blocker: BlockerId, attacker: AttackerId) -> bool {
        self.standing().can_block(blocker, attacker)
    }

    /// Checks a declaration of attackers.
    ///
    /// # Errors
    ///
    /// Names the first creature that cannot attack, or that must and does not.
    pub fn check_attack(&self, attackers: &[AttackerId]) -> Result<(), IllegalAction> {
        let body = |index| self.model.attacker_body(AttackerId(index));
        match &self.scene {
            Some(scene) => scene.check_attack(attackers, &mut Budget::new(CHECKING_BUDGET)),
            None => check_attack(
                self.attackers().len(),
                |index| (body(index).can_attack(), body(index).keywords),
                attackers,
            ),
        }
    }

    /// Checks a declaration of blockers. The attackers are taken as given: they may have come
    /// into combat tapped. It is legal if some choice of targets for the triggers before it leaves it so.
    ///
    /// # Errors
    ///
    /// Names the first restriction broken, or the requirement that is not met.
    pub fn check_blocks(&self, play: &Play) -> Result<(), IllegalAction> {
        match &self.scene {
            Some(scene) => scene.lead_ups(play, &mut Budget::new(CHECKING_BUDGET)).map(drop),
            None => self.model.check_blocks(play),
        }
    }

    /// A fault in words, with the names of the creatures.
    pub fn describe(&self, fault: &IllegalAction) -> String {
        let (a, b) = (|id| self.attacker_name(id), |id| self.blocker_name(id));
        match *fault {
            IllegalAction::BadAttacker(_) | IllegalAction::BadBlocker(_) => fault.to_string(),
            IllegalAction::CannotAttack(id) => format!("{} cannot attack", a(id)),
            IllegalAction::MustAttack(id) => format!("{} must attack", a(id)),
            IllegalAction::AttacksAlone(id) => format!("{} cannot attack alone", a(id)),
            IllegalAction::NotAttacking(id) => format!("{} is blocked but does not attack", a(id)),
            IllegalAction::CannotBlock(block) => {
                format!("{} cannot block {}", b(block.blocker), a(block.attacker))
            }
            IllegalAction::GangSize(id) => {
                let has_menace = self
                    .attacker(id)
                    .is_some_and(|creature| creature.keywords.contains(Keyword::Menace));
                format!(
                    "{} {}cannot be blocked by that number of creatures",
                    a(id),
                    if has_menace { "has menace and " } else { "" }
                )
            }
            IllegalAction::MustBeBlocked { attacker, blocked, possible } => {
                format!(
                    "{} must be blocked: only {blocked} of {possible} requirements are met",
                    a(attacker)
                )
            }
            IllegalAction::MustBlock(id) => format!("{} must block", b(id)),
            IllegalAction::BlocksAlone(id) => format!("{} cannot block alone", b(id)),
        }
    }

    #[cfg(feature = "json")]
    pub(crate) fn shared_setup(&self) -> Arc<Setup> {
        Arc::clone(&self.setup)
    }

    /// The board itself, if it has nothing but keywords.
    pub(crate) fn plain_model(&self) -> Option<&Model> {
        self.scene.is_none().then_some(&self.model)
    }

    /// The creatures with their static abilities applied, as if all of the attacker's were attacking.
    pub(crate) fn standing(&self) -> Cow<'_, Model> {
        self.scene
            .as_ref()
            .and_then(|scene| scene.standing())
            .map_or(Cow::Borrowed(&self.model), Cow::Owned)
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn scene(&self) -> Arc<Scene> {
        self.scene.clone().unwrap_or_else(|| Arc::new(Scene::new(&self.setup, &self.model)))
    }

    /// The creature's name and position, for people.
    pub(crate) fn attacker_name(&self, id: AttackerId) -> String {
        if id.0 < self.attackers().len() {
            self.model.attacker_name(id)
        } else {
            format!("token #{}", id.0)
        }
    }

    pub(crate) fn blocker_name(&self, id: BlockerId) -> String {
        self.model.blocker_name(id)
    }
}
