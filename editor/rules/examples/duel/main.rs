//! A duel in the terminal against a computer opponent, on the content of any bundle.
//!
//! ```text
//! proofhouse bundle content --output starter.bundle
//! cargo run -p proofhouse-rules --example duel -- starter.bundle [PLAYER_WEAPON_ID [OPPONENT_WEAPON_ID]]
//! ```

mod setup;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs};

use proofhouse_rules::{
    ActorId, ActorView, AimLevel, Bundle, Change, Command, Denial, Fight, Grip, GripChoice, Gunfire, MOVES_PER_SECOND,
    Pause, Point, Posture, Progress,
};
use setup::Opponent;

const USAGE: &str = "Usage: duel BUNDLE [PLAYER_WEAPON_ID [OPPONENT_WEAPON_ID]]";
const HELP: &str = "\
look            how you both stand, and the time and chance of each attack
fire [AIM]      pull the trigger once; AIM is snap, regular, careful or precise (the default)
burst [AIM]     fire a burst
strike          hit with what you hold
move METRES     walk towards your opponent, or away if negative
reload, mend    load your gun, or clear its fault
grip            change between one hand and two
swap            draw your other weapon
secondary       use your gun's second action
crouch, stand   make yourself a smaller target, or get up
wait [SECONDS]  let time pass
save FILE, load FILE, help, quit";
const AIM_LEVELS: [(&str, AimLevel); 4] = [
    ("snap", AimLevel::None),
    ("regular", AimLevel::Regular),
    ("careful", AimLevel::Careful),
    ("precise", AimLevel::Precise),
];
const ATTACKS: [&str; 6] = ["fire snap", "fire regular", "fire careful", "fire precise", "burst precise", "strike"];
/// How near a walk comes to the opponent: close enough to strike.
const ARMS_LENGTH_M: f64 = 1.0;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args_os().skip(1).map(|argument| argument.to_string_lossy().into()).collect();
    let seed = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_nanos().into());
    match run(&arguments, seed, io::stdin().lock(), io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{}", words::printable(&message));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String], seed: u64, input: impl BufRead, output: impl Write) -> Result<(), String> {
    let (path, weapon_ids) = arguments.split_first().ok_or(USAGE)?;
    if path.starts_with('-') || weapon_ids.len() > 2 {
        return Err(USAGE.into());
    }
    let mut bundle = Bundle::from_json(&read_file(path)?).map_err(|error| format!("{path}: {error}"))?;
    setup::add_character(&mut bundle);
    let fight = setup::new_fight(&bundle, weapon_ids, seed)?;
    Game { bundle, fight }.play(input, output).map_err(|error| format!("Cannot use the terminal: {error}"))
}

struct Game {
    bundle: Bundle,
    fight: Fight<Opponent>,
}

impl Game {
    fn play(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        writeln!(output, "A duel, until one of you is down. Time passes only while you act. Type help for commands.")?;
        let mut answer = self.resume();
        loop {
            for line in answer.unwrap_or_else(|problem| vec![problem]) {
                writeln!(output, "{}", words::printable(&line))?;
            }
            write!(output, "> ")?;
            output.flush()?;
            let mut typed = Vec::new();
            let has_input_ended = input.read_until(b'\n', &mut typed)? == 0;
            let typed = String::from_utf8_lossy(&typed);
            if has_input_ended || typed.trim() == "quit" {
                return writeln!(output, "Goodbye.");
            }
            answer = self.answer(typed.trim());
        }
    }

    /// Carries out one line of input, and returns the lines to print.
    fn answer(&mut self, line: &str) -> Result<Vec<String>, String> {
        match split_verb(line) {
            ("", _) => Ok(Vec::new()),
            ("help", _) => Ok(HELP.lines().map(String::from).collect()),
            ("look", _) => self.look(),
            ("save" | "load", "") => Err(format!("Name a file, as in: {line} duel.save")),
            ("save", path) => self.save(path),
            ("load", path) => self.load(path),
            _ => self.act(line),
        }
    }

    fn act(&mut self, line: &str) -> Result<Vec<String>, String> {
        let (player, opponent) = setup::duellists(self.fight.world())?;
        if let Some(ending) = words::ending(player, opponent) {
            return Err(ending);
        }
        let command = parse_command(line, player, opponent)?;
        let player_id = player.id();
        let started = match command {
            Command::Move { .. } => self.walk(player_id, &command),
            _ => self.fight.world_mut().command(player_id, &command).map(drop),
        };
        started.map_err(|denial| words::denial(&denial))?;

        let mut lines = self.advance();
        let (player, opponent) = setup::duellists(self.fight.world())?;
        lines.push(words::ending(player, opponent).unwrap_or_else(|| words::score(player, opponent)));
        Ok(lines)
    }

    /// Takes a step at a time, so as not to walk past an opponent who comes the other way.
    fn walk(&mut self, player: ActorId, command: &Command) -> Result<(), Denial> {
        while self.fight.world_mut().command_one_act(player, command)? == Progress::UnderWay {
            let is_over = self.fight.advance() != Pause::NeedsOrder(player);
            let duellists = setup::duellists(self.fight.world());
            if is_over || duellists.is_ok_and(|(player, opponent)| player.distance_m(opponent) <= ARMS_LENGTH_M) {
                break;
            }
        }
        Ok(())
    }

    /// Goes on until the player needs an order or the duel is over, and tells what happened.
    fn advance(&mut self) -> Vec<String> {
        self.fight.advance();
        let events = self.fight.world_mut().take_events();
        words::story(self.fight.world(), &events)
    }

    fn resume(&mut self) -> Result<Vec<String>, String> {
        let mut lines = self.advance();
        lines.extend(self.look()?);
        Ok(lines)
    }

    fn look(&self) -> Result<Vec<String>, String> {
        let world = self.fight.world();
        let (player, opponent) = setup::duellists(world)?;
        let mut lines = vec![words::condition(player), words::condition(opponent)];
        if let Some(ending) = words::ending(player, opponent) {
            lines.push(ending);
            return Ok(lines);
        }
        lines.push(format!("You are {:.1} m apart.", player.distance_m(opponent)));
        for attack in ATTACKS.into_iter().filter(|attack| player.has_gun() || *attack == "strike") {
            let prospect = match world.forecast(player.id(), &parse_command(attack, player, opponent)?) {
                Ok(forecast) => words::forecast(&forecast),
                Err(denial) => words::denial(&denial),
            };
            lines.push(format!("  {attack:<15}{prospect}"));
        }
        Ok(lines)
    }

    fn save(&self, path: &str) -> Result<Vec<String>, String> {
        if fs::read(path).is_ok_and(|bytes| !String::from_utf8_lossy(&bytes).contains("\"proofhouse_save\"")) {
            return Err(format!("{path} exists and is not a save. Choose another name."));
        }
        let text = self.fight.save().map_err(|error| error.to_string())?;
        fs::write(path, text).map_err(|error| format!("Cannot write {path}: {error}"))?;
        Ok(vec![format!("Saved to {path}.")])
    }

    fn load(&mut self, path: &str) -> Result<Vec<String>, String> {
        let fight = Fight::load(&read_file(path)?, self.bundle.catalog.clone(), &self.bundle.rules)
            .map_err(|error| format!("{path}: {error}"))?;
        setup::duellists(fight.world())?;
        self.fight = fight;
        self.resume()
    }
}

fn parse_command(line: &str, player: ActorView<'_>, opponent: ActorView<'_>) -> Result<Command, String> {
    let target = opponent.id();
    Ok(match split_verb(line) {
        (verb @ ("fire" | "burst"), aim_word) => {
            let mut gunfire = Gunfire::at(target);
            gunfire.is_burst = verb == "burst";
            gunfire.aim = AimLevel::Precise;
            if !aim_word.is_empty() {
                let level = AIM_LEVELS.iter().find(|(word, _)| *word == aim_word);
                gunfire.aim = level.ok_or("The aim is snap, regular, careful or precise.")?.1;
            }
            Command::Fire(gunfire)
        }
        ("strike", "") => Command::Strike { target, technique: None },
        ("move", metres) => {
            let metres = metres.parse().ok().filter(|metres| (-30.0..=30.0).contains(metres));
            move_command(player, opponent, metres.ok_or("Give the metres, from -30 to 30, as in: move 3")?)
        }
        ("reload", "") => Command::Reload,
        ("mend", "") => Command::Mend,
        ("grip", "") => {
            let slots = player.loadout().slots();
            let is_two_handed = slots.iter().any(|slot| slot.active && slot.grip == Some(Grip::TwoHands));
            let grip = if is_two_handed { GripChoice::OneHand } else { GripChoice::TwoHands };
            Command::Change(Change::Grip { grip })
        }
        ("swap", "") => Command::Change(Change::Swap),
        ("secondary", "") => Command::Secondary { target: Some(target) },
        ("crouch", "") => Command::Posture(Posture::Crouched),
        ("stand", "") => Command::Posture(Posture::Standing),
        ("wait", "") => Command::Wait { moves: MOVES_PER_SECOND },
        ("wait", seconds) => {
            let seconds = seconds.parse().ok().filter(|seconds| (1..=60).contains(seconds));
            let seconds: u32 = seconds.ok_or("Give whole seconds, from 1 to 60, as in: wait 2")?;
            Command::Wait { moves: seconds * MOVES_PER_SECOND }
        }
        _ => return Err(format!("\"{line}\" is not a command. Type help for the list.")),
    })
}

fn move_command(player: ActorView<'_>, opponent: ActorView<'_>, forward_m: f64) -> Command {
    let from = player.at();
    let room_m = (player.distance_m(opponent) - ARMS_LENGTH_M).max(0.0);
    let forward_m = forward_m.min(room_m);
    let (sine, cosine) = from.bearing_degrees(opponent.at()).to_radians().sin_cos();
    Command::Move { to: Point::new(from.x_m + forward_m * cosine, from.y_m + forward_m * sine) }
}

fn split_verb(line: &str) -> (&str, &str) {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb, rest.trim())
}

fn read_file(path: &str) -> Result<String, String> {
    fs::read_to_string(path).map_err(|error| format!("Cannot read {path}: {error}"))
}
