//! The module's exports, and its only global state.

use std::cell::{Cell, RefCell};
use std::io::{Cursor, Write};
use std::panic::{self, PanicHookInfo};

use wasm_bindgen::prelude::wasm_bindgen;

use super::{ABI_VERSION, Instance};

const PANIC_TEXT_BYTES: usize = 512;
/// Neither of these reaches the panic hook.
const SILENT_TRAP: &str = "the module ran out of memory or stack, or its host stopped it";

/// Smaller and faster than the standard library's allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    /// A trap leaves this borrowed, so no later call can run on half-changed state.
    static INSTANCE: RefCell<Option<Instance>> = const { RefCell::new(None) };
    /// Kept apart from the instance, since a host reads the outbox after a trap too.
    static OUTBOX: Cell<*const u8> = const { Cell::new(std::ptr::null()) };
    /// A fixed buffer, because a panic may leave the allocator unusable.
    static PANIC_TEXT: RefCell<Cursor<[u8; PANIC_TEXT_BYTES]>> =
        const { RefCell::new(Cursor::new([0; PANIC_TEXT_BYTES])) };
}

#[inline(never)]
fn with_instance(call: &dyn Fn(&mut Instance) -> i32) -> i32 {
    INSTANCE.with(|slot| {
        let mut slot = slot.try_borrow_mut().expect("an earlier call trapped");
        let instance = slot.get_or_insert_with(|| {
            panic::set_hook(Box::new(record_panic));
            Instance::default()
        });
        let result = call(instance);
        OUTBOX.set(instance.outbox().as_ptr());
        result
    })
}

/// Keeps the first panic, which is the cause of any others.
fn record_panic(info: &PanicHookInfo) {
    PANIC_TEXT.with_borrow_mut(|text| {
        if text.position() == 0 {
            // A text that does not fit is cut.
            let _ = write!(text, "{info}");
        }
    });
}

#[wasm_bindgen]
pub fn panic_text() -> i32 {
    let has_trapped = INSTANCE.with(|slot| slot.try_borrow_mut().is_err());
    PANIC_TEXT.with_borrow(|recorded| {
        let bytes = &recorded.get_ref()[..recorded.position() as usize];
        let whole_letters = bytes.utf8_chunks().next().map(|chunk| chunk.valid());
        let text = whole_letters.unwrap_or(if has_trapped { SILENT_TRAP } else { "" });
        OUTBOX.set(text.as_ptr());
        text.len() as i32
    })
}

#[wasm_bindgen]
pub fn abi_version() -> i32 {
    ABI_VERSION
}

#[wasm_bindgen]
pub fn inbox(len: u32) -> i32 {
    with_instance(&|instance| instance.inbox(len).map_or(0, |space| space.as_mut_ptr() as i32))
}

#[wasm_bindgen]
pub fn outbox() -> i32 {
    OUTBOX.get() as i32
}

/// Exports each of these methods of the instance under its own name.
macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[wasm_bindgen]
        pub fn $name($($argument: $type),*) -> i32 {
            with_instance(&|instance| instance.$name($($argument),*))
        }
    )*};
}

forward! {
    describe();
    start(now_ms: f64, len: u32);
    on_destroy(now_ms: f64);
    on_tick(now_ms: f64);
    on_player_joined(now_ms: f64, len: u32);
    on_player_left(now_ms: f64, id: i32);
    on_owner_change(now_ms: f64, id: i32);
    on_message(now_ms: f64, sender: i32, len: u32);
    on_action(now_ms: f64, len: u32);
    view(now_ms: f64);
    tiles(since_revision: i32);
    inspect();
    suspend();
    read_save(len: u32);
    compare_saves(len: u32);
}
