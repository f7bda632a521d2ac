//! What the page does for the app. The other side is `browser/page/host.js`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// What JavaScript throws.
    pub type Thrown;

    #[wasm_bindgen(method, getter)]
    pub fn message(this: &Thrown) -> String;

    #[wasm_bindgen(catch, js_name = readSave)]
    pub fn read_save(name: &str) -> Result<Option<Vec<u8>>, Thrown>;

    #[wasm_bindgen(catch, js_name = writeSave)]
    pub fn write_save(name: &str, bytes: &[u8]) -> Result<(), Thrown>;

    pub fn download(name: &str, text: &str);

    /// The file comes later, by [`Dungeon::upload`](super::Dungeon::upload).
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
}
