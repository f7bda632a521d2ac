//! Summaries of a figure over runs. Each is `None` where there are too few runs to give it.

pub struct Sample(Vec<f64>);

impl Sample {
    pub fn of(values: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        let mut values: Vec<f64> = values.into_iter().map(Into::into).collect();
        values.sort_by(f64::total_cmp);
        Self(values)
    }

    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    pub fn median(&self) -> Option<f64> {
        let last = self.0.len().checked_sub(1)?;
        Some((self.0[last / 2] + self.0[last.div_ceil(2)]) / 2.0)
    }

    /// The sample standard deviation, with n - 1.
    pub fn deviation(&self) -> Option<f64> {
        let mean = self.mean().filter(|_| self.0.len() > 1)?;
        let squares: f64 = self.0.iter().map(|value| (value - mean) * (value - mean)).sum();
        Some((squares / (self.0.len() - 1) as f64).sqrt())
    }

    /// The standard error of the mean.
    pub fn error(&self) -> Option<f64> {
        Some(self.deviation()? / (self.0.len() as f64).sqrt())
    }

    pub fn range(&self) -> Option<(f64, f64)> {
        Some((*self.0.first()?, *self.0.last()?))
    }
}

#[cfg(test)]
mod tests {
    use super::Sample;

    #[test]
    fn summaries_match_values_worked_out_by_hand() {
        let four = Sample::of([1, 9, 1, 1]);
        assert_eq!((four.mean(), four.deviation(), four.error()), (Some(3.0), Some(4.0), Some(2.0)));
        assert_eq!(four.range(), Some((1.0, 9.0)));
        assert_eq!((Sample::of([7, 1, 2]).median(), Sample::of([7, 1, 2, 3]).median()), (Some(2.0), Some(2.5)));
    }

    #[test]
    fn too_few_values_give_no_summary() {
        let (none, one) = (Sample::of([0; 0]), Sample::of([5]));
        assert_eq!((none.mean(), none.median(), none.range()), (None, None, None));
        assert_eq!((one.median(), one.deviation(), one.error()), (Some(5.0), None, None));
    }
}
