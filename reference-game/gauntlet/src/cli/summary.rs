//! A study's figures, summed up over runs, as tables and as JSON.

use gauntlet::Figures;
use serde_json::{Map, Value, json};

use super::table::table;

/// Reads one figure of a run, if it was measured.
type Read = fn(&Figures) -> Option<f64>;

/// The figures that are given as a mean, by their keys in the JSON.
const RATES: [(&str, Read); 9] = [
    ("clumsy", |run| Some(run.clumsy)),
    ("hints", |run| Some(run.hints)),
    ("script", |run| Some(run.script)),
    ("ceiling", |run| run.ceiling),
    ("simulated", |run| run.simulated),
    ("forecast", |run| run.forecast),
    ("first_try", |run| run.first_try),
    ("after_three", |run| run.after_three),
    ("grounded", |run| run.grounded),
];

/// Those that are given as a median.
const COUNTS: [(&str, Read); 4] = [
    ("steps", |run| run.steps.map(|steps| steps as f64)),
    ("learned_saps", |run| run.learned_saps.map(|saps| saps as f64)),
    ("saps_a_set", |run| run.saps_a_set),
    ("conditions", |run| run.conditions),
];

/// One game's runs.
pub struct Summary<'a> {
    pub name: &'static str,
    pub runs: &'a [Figures],
}

impl Summary<'_> {
    pub fn sample(&self, read: Read) -> Sample {
        Sample(self.runs.iter().filter_map(read).collect())
    }

    /// What was not measured is null.
    pub fn to_json(&self, with_runs: bool) -> Value {
        let mut game = Map::new();
        game.insert("name".into(), self.name.into());
        game.extend(RATES.map(|(key, read)| (key.into(), self.sample(read).mean().into())));
        game.extend(COUNTS.map(|(key, read)| (key.into(), self.sample(read).median().into())));
        let errors = RATES.map(|(key, read)| (key, self.sample(read).standard_error()));
        game.insert("standard_errors".into(), errors.into_iter().collect());
        if with_runs {
            game.insert("runs".into(), json!(self.runs));
        }
        game.into()
    }

    /// Its rates in percent, and then its counts.
    fn cells(&self) -> impl Iterator<Item = String> {
        let rates = RATES.map(|(_, read)| {
            let sample = self.sample(read);
            let error = sample.standard_error().map_or(String::new(), |error| format!(" ± {:.0}", 100.0 * error));
            sample.mean().map(|mean| format!("{:.0}{error}", 100.0 * mean))
        });
        let counts = COUNTS
            .map(|(_, read)| self.sample(read).median().map(|median| ((median * 10.0).round() / 10.0).to_string()));
        rates.into_iter().chain(counts).map(|cell| cell.unwrap_or_else(|| "-".into()))
    }
}

fn headings(first: &[&'static str]) -> Vec<&'static str> {
    first.iter().copied().chain(RATES.iter().chain(&COUNTS).map(|&(key, _)| key)).collect()
}

pub fn table_of_games(summaries: &[Summary<'_>]) -> String {
    let row = |summary: &Summary<'_>| std::iter::once(summary.name.to_owned()).chain(summary.cells()).collect();
    table(&headings(&["game"]), 1, summaries.iter().map(row).collect())
        + "\nWins are in percent, with the standard error over runs, and all but `simulated` and `forecast` are real.\n\
           `steps` and the figures after it are medians, of the first huddle.\n"
        + &verdicts(summaries)
}

/// How often a verdict of trust was right, and how often it was given when it would have been.
fn verdicts(summaries: &[Summary<'_>]) -> String {
    const HOLDS: f64 = 0.7;
    let runs = summaries.iter().flat_map(|summary| summary.runs).filter_map(|run| run.trusted.zip(run.first_try));
    let trusted = runs.clone().filter(|&(is_trusted, _)| is_trusted).count();
    let held = runs.clone().filter(|&(_, wins)| wins >= HOLDS).count();
    let both = runs.clone().filter(|&(is_trusted, wins)| is_trusted && wins >= HOLDS).count();
    match runs.count() {
        0 => String::new(),
        _ => format!("{held} runs won 70% or more at the first try, {trusted} were trusted, and {both} were both.\n"),
    }
}

pub fn table_of_runs(summaries: &[Summary<'_>]) -> String {
    let mut rows = Vec::new();
    for &Summary { name, runs } in summaries {
        for run in runs {
            let mut row = vec![name.to_owned(), run.run.to_string(), run.brain.0.to_string()];
            row.extend(Summary { name, runs: std::slice::from_ref(run) }.cells());
            rows.push(row);
        }
    }
    table(&headings(&["game", "run", "brain"]), 1, rows)
}

/// One figure of several runs. A summary is `None` where there are too few to give it.
pub struct Sample(Vec<f64>);

impl Sample {
    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    fn standard_error(&self) -> Option<f64> {
        let count = self.0.len() as f64;
        let mean = self.mean().filter(|_| count > 1.0)?;
        let variance = self.0.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Some((variance / count).sqrt())
    }

    fn median(mut self) -> Option<f64> {
        self.0.sort_by(f64::total_cmp);
        let upper = self.0.get(self.0.len() / 2)?;
        Some(upper.midpoint(self.0[(self.0.len() - 1) / 2]))
    }
}

#[cfg(test)]
mod tests {
    use super::Sample;

    #[test]
    fn a_sample_gives_the_values_worked_out_by_hand() {
        let sample = Sample(vec![10.0, 2.0, 2.0, 2.0]);
        assert_eq!(sample.mean(), Some(4.0));
        assert_eq!(sample.standard_error(), Some(2.0));
        assert_eq!(Sample(vec![8.0, 1.0, 4.0, 3.0]).median(), Some(3.5));
        assert_eq!(Sample(vec![8.0, 1.0, 4.0]).median(), Some(4.0));
        assert_eq!(Sample(vec![1.0]).standard_error(), None);
        assert_eq!(Sample(Vec::new()).median(), None);
    }
}
