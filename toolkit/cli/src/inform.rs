//! The commands that only answer a question: `explain`, `devices` and `completions`.

use clap::CommandFactory;
use frontdoor_gpu::AdapterInfo;
use frontdoor_sdk::Code;

use crate::arguments::Arguments;
use crate::console;
use crate::status::{Failure, Status};

pub(crate) fn explain(id: &str) -> Result<Status, Failure> {
    let Some(code) = Code::ALL.iter().find(|code| code.id.eq_ignore_ascii_case(id)) else {
        let codes: Vec<_> = Code::ALL.iter().map(|code| code.id).collect();
        let codes = codes.join(", ");
        return Err(Failure::Usage(format!("there is no code `{id}`; the codes are {codes}")));
    };
    console::print(code.page())?;
    Ok(Status::SUCCESS)
}

pub(crate) fn completions(shell: clap_complete::Shell) -> Result<Status, Failure> {
    let (mut command, mut script) = (Arguments::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    console::print(script)?;
    Ok(Status::SUCCESS)
}

pub(crate) fn devices() -> Result<Status, Failure> {
    let adapters = frontdoor_gpu::adapters();
    if adapters.is_empty() {
        console::eprint("no GPU adapter was found; programs are checked on the CPU\n");
    }
    for AdapterInfo { name, kind, api, driver } in adapters {
        console::print(format!("{name}\t{kind}\t{api}\t{driver}\n"))?;
    }
    Ok(Status::SUCCESS)
}
