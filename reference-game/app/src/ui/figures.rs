//! The characters. A figure stands about two units tall, with its middle at the pen's origin.

use dungeon::{Class, Colour, Colours};
use eframe::egui::{Color32, Painter, Rect};

use super::icons::{Pen, emblem, hue};
use super::theme::{BLUE, FIRE, GOLD, GREEN, MUTED, NIGHT, RED, TEXT};

const SKIN: Color32 = Color32::from_rgb(240, 200, 164);
const STEEL: Color32 = Color32::from_rgb(188, 199, 216);
const WOOD: Color32 = Color32::from_rgb(156, 110, 68);
const BONE: Color32 = Color32::from_rgb(226, 212, 180);
const VIOLET: Color32 = Color32::from_rgb(150, 104, 232);

fn shade(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(NIGHT, 0.32)
}

pub fn figure(pen: Pen<'_>, class: Class, colours: Option<Colours>) {
    match class {
        Class::Warrior => warrior(pen),
        Class::Priest => priest(pen),
        Class::Mage => mage(pen),
        Class::Minion => minion(pen),
        Class::Boss => boss(pen, colours.unwrap_or(Colours { body: Colour::Plain, sword: Colour::Plain })),
    }
}

/// How much larger than the party a class is drawn.
pub fn stature(class: Class) -> f32 {
    if class == Class::Boss { 1.55 } else { 1.0 }
}

pub fn portrait(painter: &Painter, rect: Rect, class: Class, colours: Option<Colours>) {
    let radius = rect.size().min_elem() / 2.0;
    painter.circle_filled(rect.center(), radius, NIGHT);
    figure(Pen { painter, origin: rect.center(), scale: radius * 0.7 }, class, colours);
}

pub fn grave(pen: Pen<'_>) {
    pen.disc([0.0, 0.2], 0.48, shade(MUTED));
    pen.shape(&[[-0.28, 0.4], [0.28, 0.4], [0.26, 0.88], [-0.26, 0.88]], shade(MUTED));
    [-0.2, 0.2].into_iter().for_each(|x| pen.disc([x, 0.26], 0.13, NIGHT));
    [-0.09, 0.09].into_iter().for_each(|x| pen.line(&[[x, 0.66], [x, 0.88]], 0.06, NIGHT));
}

fn robe(pen: Pen<'_>, cloth: Color32) {
    pen.shape(&[[-0.34, -0.2], [0.34, -0.2], [0.62, 0.92], [0.0, 1.0], [-0.62, 0.92]], cloth);
    pen.shape(&[[0.12, -0.2], [0.34, -0.2], [0.62, 0.92], [0.24, 0.97]], shade(cloth));
}

fn face(pen: Pen<'_>, y: f32) {
    pen.disc([0.0, y], 0.32, SKIN);
    [-0.12, 0.12].into_iter().for_each(|x| pen.disc([x, y + 0.03], 0.05, NIGHT));
}

fn warrior(pen: Pen<'_>) {
    [-0.22, 0.22].into_iter().for_each(|x| pen.line(&[[x, 0.5], [x * 1.15, 1.0]], 0.3, shade(STEEL)));
    pen.shape(&[[-0.52, -0.15], [0.52, -0.15], [0.4, 0.62], [-0.4, 0.62]], shade(BLUE));
    pen.line(&[[-0.42, 0.45], [0.42, 0.45]], 0.12, GOLD);
    pen.shape(&[[-0.12, -0.8], [0.05, -1.2], [0.45, -1.08], [0.15, -0.8]], RED);
    pen.disc([0.0, -0.48], 0.42, STEEL);
    pen.line(&[[-0.27, -0.5], [0.27, -0.5]], 0.12, NIGHT);
    pen.line(&[[0.0, -0.5], [0.0, -0.15]], 0.1, NIGHT);
    pen.shape(&[[0.66, 0.2], [0.7, -0.75], [0.8, -0.98], [0.88, -0.75], [0.84, 0.2]], TEXT);
    pen.line(&[[0.52, 0.22], [0.98, 0.24]], 0.11, GOLD);
    pen.disc([0.74, 0.4], 0.13, SKIN);
    pen.shape(&[[-0.98, -0.12], [-0.18, -0.12], [-0.2, 0.45], [-0.58, 0.85], [-0.96, 0.45]], STEEL);
    pen.shape(&[[-0.87, -0.02], [-0.29, -0.02], [-0.31, 0.4], [-0.58, 0.7], [-0.85, 0.4]], BLUE);
}

fn priest(pen: Pen<'_>) {
    pen.line(&[[0.74, -0.6], [0.74, 1.0]], 0.1, WOOD);
    pen.glow([0.74, -0.75], 0.55, GREEN.gamma_multiply(0.6));
    pen.ring([0.74, -0.75], 0.15, 0.1, GOLD);
    robe(pen, TEXT);
    pen.line(&[[0.0, 0.0], [0.0, 0.85]], 0.14, GOLD);
    pen.line(&[[-0.24, 0.28], [0.24, 0.28]], 0.14, GOLD);
    pen.disc([0.0, -0.52], 0.46, TEXT);
    face(pen, -0.45);
    pen.disc([0.68, 0.2], 0.12, SKIN);
}

fn mage(pen: Pen<'_>) {
    robe(pen, VIOLET);
    pen.line(&[[-0.44, 0.36], [0.44, 0.36]], 0.1, GOLD);
    face(pen, -0.32);
    pen.shape(&[[-0.22, -0.14], [0.22, -0.14], [0.0, 0.34]], TEXT);
    pen.shape(&[[-0.38, -0.55], [0.16, -1.3], [0.38, -0.55]], VIOLET);
    pen.shape(&[[-0.68, -0.44], [-0.36, -0.62], [0.36, -0.62], [0.68, -0.44]], shade(VIOLET));
    pen.glow([0.78, -0.05], 0.6, FIRE.gamma_multiply(0.6));
    pen.flame([0.78, 0.02], 0.19);
    pen.disc([0.68, 0.3], 0.12, SKIN);
}

fn minion(pen: Pen<'_>) {
    let hide = Color32::from_rgb(214, 76, 70);
    for way in [-1.0, 1.0] {
        pen.shape(&[[0.3 * way, 0.2], [1.0 * way, -0.35], [0.9 * way, 0.5]], shade(shade(hide)));
        pen.line(&[[0.2 * way, 0.6], [0.3 * way, 1.0]], 0.22, shade(hide));
        pen.shape(&[[0.15 * way, -0.6], [0.58 * way, -1.05], [0.48 * way, -0.4]], BONE);
    }
    pen.disc([0.0, 0.4], 0.42, shade(hide));
    pen.disc([0.0, -0.2], 0.52, hide);
    for way in [-1.0, 1.0] {
        pen.shape(&[[0.08 * way, -0.16], [0.38 * way, -0.36], [0.32 * way, -0.1]], GOLD);
    }
    pen.line(&[[-0.2, 0.08], [0.0, 0.15], [0.2, 0.08]], 0.07, NIGHT);
}

fn boss(pen: Pen<'_>, Colours { body, sword }: Colours) {
    let (iron, armour, blade) = (Color32::from_rgb(84, 72, 100), hue(body), hue(sword));
    if body != Colour::Plain {
        pen.glow([0.0, 0.15], 1.35, armour.gamma_multiply(0.5));
    }
    for way in [-1.0, 1.0] {
        pen.line(&[[0.26 * way, 0.5], [0.34 * way, 1.0]], 0.36, iron);
        pen.line(&[[0.62 * way, -0.15], [0.8 * way, 0.45]], 0.28, iron);
        pen.shape(&[[0.2 * way, -0.8], [0.62 * way, -1.15], [0.56 * way, -0.72], [0.28 * way, -0.52]], BONE);
    }
    pen.shape(&[[-0.62, -0.32], [0.62, -0.32], [0.42, 0.66], [-0.42, 0.66]], armour);
    [-0.62, 0.62].into_iter().for_each(|x| pen.disc([x, -0.22], 0.25, shade(armour)));
    emblem(Pen { origin: pen.at([0.0, 0.22]), scale: pen.scale * 0.28, ..pen }, body, NIGHT);
    pen.disc([0.0, -0.54], 0.35, iron);
    for way in [-1.0, 1.0] {
        pen.shape(&[[0.05 * way, -0.52], [0.27 * way, -0.66], [0.22 * way, -0.47]], FIRE);
    }
    if sword != Colour::Plain {
        pen.glow([1.0, -0.4], 0.9, blade.gamma_multiply(0.55));
    }
    pen.shape(&[[0.8, 0.28], [0.82, -0.9], [1.02, -1.22], [1.2, -0.9], [1.16, 0.28]], blade);
    emblem(Pen { origin: pen.at([1.0, -0.3]), scale: pen.scale * 0.16, ..pen }, sword, NIGHT);
    pen.line(&[[0.68, 0.3], [1.28, 0.32]], 0.12, GOLD);
    pen.line(&[[0.97, 0.34], [0.96, 0.66]], 0.14, WOOD);
}
