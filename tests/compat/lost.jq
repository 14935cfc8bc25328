# Prints what the JSON values in $old have and those in $new lack.
# Keys and items may be added, and sentences reworded. All else must be equal.

def is_sentence: type == "string" and test("( .+){3}");

def lost($old; $new; $path):
  if $old == $new then
    empty
  elif ($old | type) == "object" and ($new | type) == "object" then
    ($old | keys_unsorted[]) as $key
    | if $new | has($key) then lost($old[$key]; $new[$key]; "\($path).\($key)")
      else "\($path).\($key) is gone" end
  elif ($old | type) == "array" and ($new | type) == "array" then
    # How many of the old items are found, in order.
    (reduce $new[] as $item (0;
      if . < ($old | length) and isempty(lost($old[.]; $item; "")) then . + 1 else . end)) as $found
    | select($found < ($old | length))
    | first(lost($old[$found]; $new[$found]; "\($path)[\($found)]"), "\($path)[\($found)] is gone")
  elif ($path | endswith(".others")) and $new > $old then
    # A trace's end record counts the added records too.
    empty
  elif ($old | is_sentence) and ($new | type) == "string" then
    empty
  else
    "\($path) was \($old | tojson), and is \($new | tojson)"
  end;

lost($old; $new; "")
