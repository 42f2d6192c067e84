//! The functions of Lua's library that the sandbox replaces behave as Lua's own do.

use std::sync::Arc;

use parking_lot::Mutex;

use super::support::Scratch;
use files::{Loader, Location};
use rules::ScriptError;
use script::{self, Data};

/// Runs code as a script's top level, and returns what it prints.
fn run(code: &str) -> Result<Vec<String>, ScriptError> {
    let scratch = Scratch::new(&[("test.lua", code)]);
    let lines = Arc::new(Mutex::new(Vec::new()));
    let console = lines.clone();
    let loader = Loader { printer: Arc::new(move |line| console.lock().push(line.to_string())), ..scratch.loader() };
    script::check(&loader.script(&Location::Disk(scratch.path("test.lua")), Data::Nil).unwrap(), None)?;
    Ok(lines.lock().clone())
}

#[test]
fn next_gives_each_key_once_whatever_else_is_asked() {
    for metatable in ["nil", "{}"] {
        let code = format!(
            "local t, seen = setmetatable({{a = 1, b = 2, c = 3, d = 4, e = 5}}, {metatable}), ''
            for key in next, t do
              seen = seen .. key
              if key == 'c' then t[key] = nil end
              for _ in next, t do end
            end
            print(seen)"
        );
        assert_eq!(run(&code).unwrap(), ["abcde"]);
    }
}

#[test]
fn next_agrees_with_pairs_through_any_changes() {
    let code = "local pool = {1, 2, 3, 2.5, -7, 'a', 'b', 'ab', '', true, false}
        for _, t in ipairs {{}, setmetatable({}, {})} do
          for step = 1, 1500 do
            local key, value = pool[math.random(#pool)], math.random(2) == 1 and step or nil
            if step % 3 == 0 then rawset(t, key, value) else t[key] = value end
            local walked
            for expected in pairs(t) do
              walked = next(t, walked)
              assert(walked == expected)
              if step % 2 == 0 then break end
            end
            assert(step % 2 == 0 or next(t, walked) == nil)
          end
        end
        local t, count = {[{}] = 1, [{}] = 2, [print] = 3, x = 4}, 0
        for key, value in next, t do count, t[key] = count + value, nil; next(t) end
        assert(count == 10 and getmetatable(t) == nil)";
    run(code).unwrap();
}

#[test]
fn next_serves_a_large_set_as_a_list_of_work() {
    let code = "local t = {}
        for i = 1, 5000 do t['k' .. i] = true end
        for _ = 1, 5000 do assert(next(t) == 'k1') end
        local taken = 0
        while next(t) do
          t[next(t)], taken = nil, taken + 1
          if taken <= 2000 then t['j' .. taken] = true end
        end
        print(taken)";
    assert_eq!(run(code).unwrap(), ["7000"]);
}

#[test]
fn print_never_fails_and_agrees_with_tostring() {
    let code = "print(1.0, 10 / 2, 0.1 + 0.2, 2 ^ 53, 1e100, -1 / 0, 3, nil)
        print(('Überläufer'):sub(1, 1))
        print(setmetatable({}, {__tostring = function() return 'mine' end}), setmetatable({}, {__tostring = error}))";
    assert_eq!(
        run(code).unwrap(),
        ["1.0\t5.0\t0.3\t9.007199254741e+15\t1e+100\t-inf\t3\tnil", "\u{fffd}", "mine\ttable"]
    );
}

#[test]
fn a_bad_argument_names_the_function_that_was_called() {
    let names = "table.insert table.remove table.concat table.move table.sort string.find string.match string.gmatch \
                 string.gsub string.upper string.lower string.reverse string.rep coroutine.create coroutine.wrap \
                 coroutine.resume coroutine.close math.randomseed setmetatable rawset next pairs xpcall";
    for name in names.split(' ') {
        let error = run(&format!("\n{name}(true, true)")).unwrap_err();
        let expected = format!("to '{}'", name.rsplit('.').next().unwrap());
        assert!(error.message.contains(&expected) && error.line == Some(2), "{name}: {error}");
    }
}

#[test]
fn a_close_that_is_added_later_runs_under_the_limits() {
    let body = "function() local it <close> = late while true do end end";
    for call in [
        format!("coroutine.wrap({body})()"),
        format!("pcall({body})"),
        format!("for _ in {body}, nil, nil, late do end"),
    ] {
        let code = format!(
            "local meta = {{}} local late = setmetatable({{}}, meta) function meta.__close() while true do end end {call}"
        );
        assert!(run(&code).unwrap_err().message.contains("out of time"), "{call}");
    }
}

#[test]
fn coroutines_still_yield_and_fail() {
    let code = "local more = coroutine.wrap(function(a) return coroutine.yield(a + 1), 9 end)
        print(more(1), more(5))
        coroutine.wrap(function()
          error('oops')
        end)()";
    let error = run(code).unwrap_err();
    assert!(error.message.contains("test.lua:4: oops") || error.line == Some(4), "{error}");
    assert_eq!(run(&code[..code.rfind("coroutine.wrap").unwrap()]).unwrap(), ["2\t5\t9"]);
}
