//! What `ulimit` leaves for threads and tables.

use budget::Room;

#[test]
fn the_tighter_limit_is_shared_between_threads_and_the_heap() {
    let room = |data: &str, space: &str, cores| {
        let limits = format!("Max data size   {data}  unlimited  bytes\nMax address space  {space}  unlimited  bytes");
        Room::new(&limits, "VmSize:\t   65536 kB\nVmData:\t    4096 kB", cores)
    };
    assert_eq!(room("unlimited", "unlimited", 8), None);
    assert_eq!(room("unlimited", "1073741824", 64), Some(Room { helpers: 4, heap: (960 - 4 * 72) << 20 }));
    assert_eq!(room("unlimited", "1073741824", 2), Some(Room { helpers: 2, heap: (960 - 2 * 72) << 20 }));
    assert_eq!(room("104857600", "1073741824", 8), Some(Room { helpers: 0, heap: 96 << 20 }));
}
