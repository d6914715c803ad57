//! The maps of the levels of an open world that this guest has left, for when it comes back.

use crate::rules::{Ground, Instance, Tile};

/// Room for all of 256 levels of 64×64. Past it, the map that was left longest ago goes.
const MAX_BYTES: usize = 2 << 20;

/// Seen tiles that follow each other in a row.
#[derive(Debug)]
struct Strip {
    x: u16,
    y: u16,
    length: u16,
}

/// What had been explored of one instance of a level.
#[derive(Debug)]
pub(super) struct Page {
    level: u8,
    instance: Instance,
    strips: Vec<Strip>,
    /// Those of all the strips, in order.
    grounds: Vec<Ground>,
}

impl Page {
    pub fn new(level: u8, instance: Instance, tiles: impl Iterator<Item = (Tile, Ground)>) -> Self {
        let mut page = Self { level, instance, strips: Vec::new(), grounds: Vec::new() };
        for ((x, y), ground) in tiles {
            let (x, y) = (x as u16, y as u16);
            match page.strips.last_mut() {
                Some(strip) if (strip.x + strip.length, strip.y) == (x, y) => strip.length += 1,
                _ => page.strips.push(Strip { x, y, length: 1 }),
            }
            page.grounds.push(ground);
        }
        page.strips.shrink_to_fit();
        page.grounds.shrink_to_fit();
        page
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Tile, Ground)> + '_ {
        let places = self
            .strips
            .iter()
            .flat_map(|&Strip { x, y, length }| (x..x + length).map(move |x| (x.into(), y.into())));
        places.zip(self.grounds.iter().copied())
    }

    fn bytes(&self) -> usize {
        size_of_val(self.strips.as_slice()) + size_of_val(self.grounds.as_slice())
    }
}

/// One page for each level at most, from the one that was left longest ago.
#[derive(Debug, Default)]
pub(super) struct Atlas(Vec<Page>);

impl Atlas {
    pub fn put(&mut self, page: Page) {
        self.0.push(page);
        let mut bytes: usize = self.0.iter().map(Page::bytes).sum();
        while bytes > MAX_BYTES {
            bytes -= self.0.remove(0).bytes();
        }
    }

    /// Takes out a level's page. One of another instance shows what is gone, and is dropped.
    pub fn take(&mut self, level: u8, instance: Instance) -> Option<Page> {
        let index = self.0.iter().position(|page| page.level == level)?;
        Some(self.0.remove(index)).filter(|page| page.instance == instance)
    }
}
