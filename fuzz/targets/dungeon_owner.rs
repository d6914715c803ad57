#![no_main]

torchpass_fuzz::target!(DUNGEON_OWNER);
