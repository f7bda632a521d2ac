//! Markdown tables that also line up in a terminal.

/// The first `text_columns` are set to the left, and the others, which hold numbers, to the right.
pub fn table(headings: &[&str], text_columns: usize, mut rows: Vec<Vec<String>>) -> String {
    rows.insert(0, headings.iter().map(|&heading| heading.to_owned()).collect());
    let rule = (0..headings.len()).map(|column| if column < text_columns { "---" } else { "---:" }.to_owned());
    rows.insert(1, rule.collect());
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let mut text = String::new();
    for row in &rows {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            text += &if column < text_columns { format!("| {cell:<width$} ") } else { format!("| {cell:>width$} ") };
        }
        text += "|\n";
    }
    text
}
