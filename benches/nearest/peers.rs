//! The peers. Each is compiled for this very CPU when first needed, and loaded as a shared
//! library, so that the benchmark itself can stay a portable build.

use std::collections::HashMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::{CStr, c_char, c_void};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use huddle::nearest::Simd;
use libloading::Library;

use super::Case;
use super::contenders::{Contender, Search};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/nearest");
const OUTPUT: &str = env!("CARGO_TARGET_TMPDIR");

/// Mirrored in `peers.cpp` and `kiddo/lib.rs`.
#[repr(C)]
struct Input {
    points: *const f32,
    tags: *const u8,
    rows: usize,
    queries: *const f32,
    masks: *const u64,
    count: usize,
    /// By axis.
    caps: *const f32,
}

/// Builds the setting with a given number and writes its name. Null after the last setting.
type New = unsafe extern "C" fn(usize, &Input, &mut *const c_char) -> *mut c_void;
/// Answers `count` queries from `first` on.
type Run = unsafe extern "C" fn(*mut c_void, usize, usize, *mut u32);
type Free = unsafe extern "C" fn(*mut c_void);

struct Peer {
    handle: *mut c_void,
    run: Run,
    free: Free,
}

impl Peer {
    fn answer(&mut self, first: usize, rows: &mut [u32]) {
        // SAFETY: the handle is live, and `Contender::run` passes one row for each of its queries.
        unsafe { (self.run)(self.handle, first, rows.len(), rows.as_mut_ptr()) }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // SAFETY: the handle came from the same library, which is never unloaded.
        unsafe { (self.free)(self.handle) }
    }
}

/// Every setting of one family.
pub fn settings<'a>(family: &str, case: &'a Case) -> Vec<Contender<'a>> {
    // For a CPU with AVX-512, g++ keeps to 256 bits unless it is told otherwise.
    let has_512 = family != "kiddo" && case.allows_avx512 && Simd::available().contains(&Simd::Avx512);
    let widths = if has_512 { &[None, Some(512)][..] } else { &[None] };
    widths.iter().flat_map(|&bits| settings_at(family, case, bits)).collect()
}

fn settings_at<'a>(family: &str, case: &'a Case, bits: Option<u32>) -> Vec<Contender<'a>> {
    let (library, width) = (library(family, case, bits), bits.map_or(String::new(), |bits| format!(", {bits} bits")));
    let caps: Vec<f32> = case.metric.parts().iter().flat_map(|part| vec![part.cap; part.width.into()]).collect();
    let input = Input {
        points: case.points.as_ptr(),
        tags: case.tags.as_ptr(),
        rows: case.tags.len(),
        queries: case.queries.as_ptr(),
        masks: case.masks.as_ptr(),
        count: case.queries(),
        caps: caps.as_ptr(),
    };
    let mut settings = Vec::new();
    for number in 0.. {
        // SAFETY: both libraries define these three as typed here, for the case's axes. A peer
        // copies the caps, and may keep the input's other pointers, so the contender borrows the case.
        let (mut peer, name) = unsafe {
            let new = *library.get::<New>(b"peer_new").expect("peer_new");
            let run = *library.get::<Run>(b"peer_run").expect("peer_run");
            let free = *library.get::<Free>(b"peer_free").expect("peer_free");
            let mut name = std::ptr::null();
            let handle = new(number, &input, &mut name);
            if handle.is_null() {
                break;
            }
            (Peer { handle, run, free }, CStr::from_ptr(name).to_string_lossy())
        };
        let search: Search = Box::new(move |queries, rows| peer.answer(queries.start, rows));
        settings.push(Contender::new(case, format!("{family} ({name}{width})"), search));
    }
    settings
}

fn library(family: &str, case: &Case, bits: Option<u32>) -> &'static Library {
    static LOADED: LazyLock<Mutex<HashMap<String, &Library>>> = LazyLock::new(Mutex::default);
    let positions = case.metric.parts().iter().filter(|part| part.width == 2).count();
    let defines = [
        family.replace(' ', "_").to_uppercase(),
        format!("AXES={}", case.metric.axes()),
        format!("POSITIONS={positions}"),
        format!("MASKS={}", case.has_masks()),
        format!("CAPS={}", case.has_caps()),
    ];
    let mut loaded = LOADED.lock().expect("no build has failed");
    let mut flags: Vec<String> = defines.iter().map(|define| format!("-D{define}")).collect();
    flags.extend(bits.map(|bits| format!("-mprefer-vector-width={bits}")));
    flags.extend(withholds_avx512(case).then(|| "-mno-avx512f".to_owned()));
    let name = format!("peer{}", flags.concat());
    loaded.entry(name.clone()).or_insert_with(|| {
        let path = if family == "kiddo" { build_kiddo(case) } else { build_cpp(&name, &flags) };
        // SAFETY: the library was just built from this folder, and runs nothing when loaded.
        Box::leak(Box::new(unsafe { Library::new(path) }.expect("the peer loads")))
    })
}

/// Whether the CPU has AVX-512 and the case forbids it.
fn withholds_avx512(case: &Case) -> bool {
    #[cfg(target_arch = "x86_64")]
    let is_present = is_x86_feature_detected!("avx512f");
    #[cfg(not(target_arch = "x86_64"))]
    let is_present = false;
    is_present && !case.allows_avx512
}

fn build_cpp(name: &str, flags: &[String]) -> PathBuf {
    let path = Path::new(OUTPUT).join(format!("{name}{DLL_SUFFIX}"));
    let mut command = Command::new("c++");
    command.args(["-std=c++17", "-O3", "-march=native", "-ffast-math", "-DNDEBUG"]);
    command.args(flags);
    command.args(["-fPIC", "-fvisibility=hidden", "-c", "-o"]).arg(path.with_extension("o"));
    let needs = "a C++ compiler and nanoflann (Debian: g++ libnanoflann-dev)";
    succeed(command.arg(Path::new(SOURCES).join("peers.cpp")), needs);
    // Linking with -ffast-math would switch the whole process to flush-to-zero.
    succeed(Command::new("c++").arg("-shared").arg(path.with_extension("o")).arg("-o").arg(&path), needs);
    path
}

fn build_kiddo(case: &Case) -> PathBuf {
    let axes = case.metric.axes().to_string();
    let (folder, flags) = match withholds_avx512(case) {
        true => ("kiddo-avx2", "-Ctarget-cpu=native\x1f-Ctarget-feature=-avx512f"),
        false => ("kiddo", "-Ctarget-cpu=native"),
    };
    let target = Path::new(OUTPUT).join(format!("{folder}-{axes}"));
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(Path::new(SOURCES).join("kiddo"));
    command.env("CARGO_ENCODED_RUSTFLAGS", flags).env("AXES", axes);
    command.args(["build", "--quiet", "--release", "--target-dir"]).arg(&target);
    succeed(&mut command, "the kiddo crate");
    target.join(format!("release/{DLL_PREFIX}kiddo_peer{DLL_SUFFIX}"))
}

fn succeed(command: &mut Command, needs: &str) {
    let status = command.status();
    let succeeded = status.as_ref().is_ok_and(|status| status.success());
    assert!(succeeded, "this benchmark needs {needs}: {command:?} gave {status:?}");
}
