//! Compiles the rules, the formats and the layouts ahead of time: parsing their YAML would take longer than most scans.

// The build shares these modules with the library, and uses only part of them.
#![allow(dead_code)]

#[path = "../src/model"]
mod model {
    pub mod duration;
    pub mod level;
    pub mod object_path;
    pub mod origin;
    pub mod severity;
    pub mod spelling;
}
#[path = "../src/yaml/mod.rs"]
mod yaml;
#[path = "../src/format"]
mod format {
    pub mod landmarks;
    pub mod defined {
        pub mod definition;
        pub mod notation;
    }
}
#[path = "../src/regexes"]
mod regexes {
    pub mod program;
}
#[path = "../src/input/layout/compiled.rs"]
mod compiled_layouts;
#[path = "../src/scan/filter/grams.rs"]
mod grams;
mod layouts;
#[path = "../src/rule"]
mod rule {
    mod compare;
    pub mod compile;
    mod conditions;
    mod formats;
    pub mod index;
    mod judgement;
    mod literals;
    mod named;
    mod names;
    mod needs;
    pub mod pack;
    mod probe;
    mod shapes;
    mod stored;
    mod syntax;
    mod template;
}

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let rules = yaml_files("rules")?;
    let mut pack = compile(&rules)?;
    fs::write(out.join("programs.bin"), programs(&mut pack)?)?;
    choose_offsets(&mut pack, &rules)?;
    fs::write(out.join("index.bin"), stored(&rule::index::Index::of(&pack))?)?;
    fs::write(out.join("layouts.bin"), stored(&layouts::compile()?)?)?;
    fs::write(out.join("pack.bin"), stored(&pack)?)?;
    fs::write(out.join("formats.bin"), stored(&compile(&yaml_files("formats")?)?.formats)?)?;

    let source = |file| format!("({file:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?}))),\n");
    fs::write(out.join("sources.rs"), format!("&[{}]", String::from_iter(rules.iter().map(source))))?;
    Ok(())
}

fn yaml_files(folder: &str) -> Result<Vec<String>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().into_string().ok().filter(|name| name.ends_with(".yaml"));
        files.extend(name.map(|name| format!("{folder}/{name}")));
    }
    files.sort();
    Ok(files)
}

fn compile(files: &[String]) -> Result<rule::pack::Pack, Box<dyn Error>> {
    let mut documents = Vec::new();
    for file in files {
        documents.push(yaml::Document::new(file, &fs::read_to_string(file)?));
    }
    let mut pack = rule::pack::Pack::new();
    for error in rule::compile::add(&mut pack, &documents, rule::compile::Author::Builtin, &[]).errors {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
    Ok(pack)
}

/// Those of the pack's regexes, one after the other. They stand apart so that a scan decodes only those that it needs.
fn programs(pack: &mut rule::pack::Pack) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut programs = Vec::new();
    for regex in pack.patterns.iter_mut().filter(|pattern| pattern.kind == rule::pack::PatternKind::Regex) {
        regex.stored_program = Some(programs.len().try_into()?);
        programs.extend(stored(&regexes::program::Program::of_pattern(&regex.text))?);
    }
    Ok(programs)
}

/// Those of each literal's rarest grams. The rules' examples are lines of logs, so their text shows what is common.
fn choose_offsets(pack: &mut rule::pack::Pack, files: &[String]) -> Result<(), Box<dyn Error>> {
    let mut counts: HashMap<u32, u32> = HashMap::new();
    for file in files {
        grams::hashes(&fs::read(file)?).for_each(|hash| *counts.entry(hash).or_default() += 1);
    }
    let count = |hash| counts.get(&hash).copied().unwrap_or(0);
    for pattern in &mut pack.patterns {
        pattern.offsets = pattern.literals.iter().map(|literal| grams::rarest(literal.as_bytes(), count)).collect();
    }
    Ok(())
}

fn stored(value: &impl serde::Serialize) -> Result<Vec<u8>, String> {
    postcard::to_allocvec(value).map_err(|error| error.to_string())
}
