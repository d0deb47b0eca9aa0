//! The command line: a file for each family of commands.

mod args;
mod bench;
mod check;
mod commands;
mod convert;
mod crowd;
mod describe;
mod memory;
mod output;
mod picture;
mod playtest;
mod reach;
mod route;
mod screen;
mod sight;
mod sim;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::commands::{Cli, Command};
use self::output::{Answer, Failure, Output, note};
use crate::store::Origin;
use crate::tui::Launch;

pub(crate) fn run() -> ExitCode {
    let Cli { command, map, seed, play, record, look, reading: flags } = Cli::parse();
    let answer = if let Some(command) = command {
        let mut out = BufWriter::new(io::stdout());
        dispatch(command, &mut out).and_then(|answer| Ok(out.flush().map(|()| answer)?))
    } else {
        let origin = map.as_deref().map_or_else(Origin::usual, Origin::named);
        screen::watch(Launch { origin, flags, seed, look: look.into(), plan: None, play, record })
    };
    match answer {
        Ok(Answer::Yes) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Ok(Answer::Unknown) => ExitCode::from(3),
        Err(Failure::Bad(message)) => {
            note(message);
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command, out: &mut Output) -> Result<Answer, Failure> {
    match command {
        Command::Show(args) => describe::show(&args, out),
        Command::Route(args) => route::run(&args, out),
        Command::Reach(args) => reach::run(&args, out),
        Command::Table(args) => describe::table(&args, out),
        Command::Sim(args) => sim::run(&args, out),
        Command::Sight(args) => sight::run(&args, out),
        Command::Bench(args) => bench::run(&args, out),
        Command::Crowd(args) => crowd::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Playtest(args) => playtest::run(&args, out),
        Command::Traffic(args) => describe::traffic(&args, out),
        Command::Convert(args) => convert::run(&args, out),
        Command::Maps { json } => describe::maps(json, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "bungalow", &mut script);
            out.write_all(&script)?;
            Ok(Answer::Yes)
        }
    }
}
