//! What is wrong with a level, whether it is fair, where its walkers spend their time, and what its
//! guards miss.
//!
//! ```
//! use bungalow::analysis::{self, Code};
//! use bungalow::{formats, navigator::Navigator};
//!
//! let level = formats::parse("A.#.B\n\n[links]\nA = { B = 1 }")?;
//! let findings = analysis::check(&Navigator::new(level)?);
//! assert_eq!(findings[0].code, Code::LinkBlocked);
//! assert_eq!(findings[0].message, "the link from A to B runs through the wall at 2,0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beat;
mod checker;
mod coverage;
mod markov;
mod playtest;
mod rounds;
mod traffic;

pub use beat::Beat;
pub use checker::{Code, Finding, GameSummary, Report, Severity, Unmet, check, check_expectations};
pub use coverage::Coverage;
pub use playtest::{Blockade, OtherSeed, Playtest, PlaytestError, Tightest, UnseenRun, Verdict};
pub use traffic::Traffic;
