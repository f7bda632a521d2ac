//! Small systems of linear equations.

/// Solves `matrix × x = vector` in place, for a symmetric positive definite matrix given row by row.
pub(super) fn solve(matrix: &mut [f64], vector: &mut [f64]) {
    let size = vector.len();
    for pivot in 0..size {
        let diagonal = matrix[pivot * size + pivot].max(1e-12);
        matrix[pivot * size + pivot] = diagonal;
        for row in pivot + 1..size {
            let factor = matrix[row * size + pivot] / diagonal;
            for column in pivot..size {
                matrix[row * size + column] -= factor * matrix[pivot * size + column];
            }
            vector[row] -= factor * vector[pivot];
        }
    }
    for row in (0..size).rev() {
        let known: f64 = (row + 1..size).map(|column| matrix[row * size + column] * vector[column]).sum();
        vector[row] = (vector[row] - known) / matrix[row * size + row];
    }
}

#[test]
fn it_solves_a_system_worked_by_hand() {
    let mut vector = [6.0, 7.0];
    solve(&mut [4.0, 1.0, 1.0, 3.0], &mut vector);
    assert_eq!(vector, [1.0, 2.0]);
}
