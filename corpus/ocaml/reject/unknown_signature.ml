module M : MISSING = struct end
