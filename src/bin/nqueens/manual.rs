//! `nqueens completions` and `nqueens man`, both made from the options' own definitions.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::exit::{Result, STATUSES};
use crate::output::print;

#[derive(Args)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "nqueens", &mut script);
        print(script)
    }
}

/// One page, with a section for each subcommand.
pub fn page(command: Command) -> Result {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    // The page has no date, but its field must be there, or the version would take its place.
    let man = Man::new(command.clone()).date("\"\"").manual("User Commands");
    let mut render = || {
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        sections(&command, &mut page)?;
        writeln!(page, ".SH EXIT STATUS\n.nf\n{}\n.fi", STATUSES.split_once('\n').unwrap_or_default().1)
    };
    render()?;
    print(page)
}

fn sections(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in command.get_subcommands() {
        if command.has_subcommands() {
            sections(command, page)?;
            continue;
        }
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        writeln!(page, ".SH \"{name}\"\n{}.", command.get_about().unwrap_or_default())?;
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        page.extend(String::from_utf8_lossy(&options).replace(".SH ", ".SS ").bytes());
        let examples = command.get_after_help().unwrap_or_default().to_string();
        writeln!(page, ".SS EXAMPLES\n.nf\n{}\n.fi", examples.split_once('\n').unwrap_or_default().1)?;
    }
    Ok(())
}
