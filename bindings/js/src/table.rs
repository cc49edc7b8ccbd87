//! A table of either kind.

use serde_json::{Value, json};
use tictactoe_dfa::{Cell, Claim, Evidence, Strategy};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::answers::{self, indices};
use crate::options::Options;
use crate::questions::solution;

#[wasm_bindgen]
pub struct Table(Strategy);

#[wasm_bindgen]
impl Table {
    pub fn read(bytes: &[u8], options: &str) -> Result<Table> {
        let options = Options::parse(options)?;
        Ok(Table(Strategy::import_for(bytes, options.rules()?, options.word("first")?)?))
    }

    pub fn generate(options: &str) -> Result<Table> {
        let options = Options::parse(options)?;
        Ok(Table(match options.flag("proof")? {
            Some(true) => Strategy::prove(options.rules()?, &options.limits()?)?,
            _ => Strategy::generate(options.rules()?)?,
        }))
    }

    pub fn facts(&self) -> String {
        let (rules, states) = (self.0.rules(), self.0.state_count());
        let (size, options) = (rules.grid().to_string(), answers::rules(rules));
        json!({"size": size, "win": rules.win(), "rules": options, "states": states, "isProof": self.0.is_proof()}).to_string()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn export(&self, format: &str) -> Result<String> {
        Ok(self.0.export(format, None)?)
    }

    pub fn verify(&self) -> Result<String> {
        let name = |claim| if claim == Claim::NeverLoses { "never_loses" } else { "always_wins" };
        let [x_first, o_first] = self.0.verify()?.map(|claim| claim.map(name));
        Ok(json!({"xFirst": x_first, "oFirst": o_first}).to_string())
    }

    pub fn step(&self, options: &str) -> Result<String> {
        let game = Options::parse(options)?.game()?;
        let step = game.position().and_then(|position| self.0.step(position));
        let step = step.map(
            |(state, reply)| json!({"state": state.number(), "reply": reply.map(Cell::index)}),
        );
        Ok(json!(step).to_string())
    }

    pub fn grade(&self, options: &str) -> Result<String> {
        let options = Options::parse(options)?;
        let (grade, rules) = (self.0.grade(options.word("first")?), self.0.rules());
        let findings = grade.findings_from(options.cells_from()?);
        let lost = grade.counterexample().map(|(first, moves)| {
            let mut game = Value::from(answers::rules(rules));
            (game["first"], game["moves"]) = (json!(first), indices(moves));
            game
        });
        Ok(json!({"verdict": grade.verdict(), "findings": findings, "counterexample": lost})
            .to_string())
    }
}

/// A position's value with its evidence.
#[wasm_bindgen]
pub struct Proof(tictactoe_dfa::Proof);

#[wasm_bindgen]
impl Proof {
    pub fn find(options: &str) -> Result<Proof> {
        let options = Options::parse(options)?;
        Ok(Proof(options.played_out()?.prove(&options.limits()?, Evidence::Certificate)))
    }

    pub fn facts(&self) -> String {
        let mut facts = solution(&self.0);
        facts["line"] = indices(&self.0.line);
        facts.to_string()
    }

    pub fn certificate(self) -> Option<Table> {
        self.0.certificate.map(Table)
    }
}
