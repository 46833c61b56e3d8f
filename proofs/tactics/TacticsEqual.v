(** * Two spellings of one term

    A textbook writes [sqrt (ln (1 / delta) / (2 * m))] where SymPy holds
    [sqrt 2 * sqrt (ln (1 / delta) / m) / 2].  The tactic [equal] proves such
    equations.  It splits every root and logarithm into its factors, identifies
    applications whose arguments are equal, and leaves the rest to [field].
    It proves equations only, so it cannot pass a looser constant. *)

From Coquelicot Require Import Rcomplements.
From Symbounds Require Export TacticsSign.

(** ** Powers *)

Lemma log_of_power x n : 0 < x -> ln (x ^ n) = IZR (Z.of_nat n) * ln x.
Proof. intros. rewrite <- INR_IZR_INZ. now apply ln_pow. Qed.

Lemma power_as_exp x n : 0 < x -> x ^ n = exp (INR n * ln x).
Proof. intros. now rewrite <- Rpower_pow. Qed.

Ltac is_literal n := idtac;
  lazymatch n with O => idtac | S ?smaller => is_literal smaller end.

(** Leaves only literal exponents, and no power directly under a logarithm.
    A term that a hypothesis pins to one number becomes that number. *)
Ltac remove_powers :=
  unfold Rpower;
  repeat match goal with
  | |- context [?x ^ ?n] =>
      assert_fails is_literal n; rewrite (power_as_exp x n) by side
  | |- context [ln (exp ?x)] => rewrite (ln_exp x)
  | |- context [exp (ln ?x)] => rewrite (exp_ln x) by side
  | |- context [ln (?x ^ ?n)] =>
      rewrite (log_of_power x n) by side;
      cbn [Z.of_nat Pos.of_succ_nat Pos.succ]
  | known : ?n <= ?x <= ?n |- context [?x] =>
      replace x with n by lra; clear known
  | |- context [ln ?x] =>
      match x with context [exp ?z] => assert_fails constr_eq z 1 end;
      lazymatch x with
      | ?y * ?z => rewrite (ln_mult y z) by side
      | / ?y => rewrite (ln_Rinv y) by side
      end
  | |- context [ln 1] => rewrite ln_1, ?Rplus_0_l, ?Rplus_0_r
  | |- context [- - ?x] => rewrite (Ropp_involutive x)
  | |- context [exp 0] => rewrite exp_0
  | |- context [Rabs ?x] => rewrite (Rabs_pos_eq x) by side
  end.

(** ** Splitting roots and logarithms *)

Lemma root_of_power x n : 0 <= x -> sqrt (x ^ n) = sqrt x ^ n.
Proof.
  intros. induction n as [| n smaller]; [apply sqrt_1 |].
  cbn. now rewrite sqrt_mult_alt, smaller.
Qed.

Lemma root_of_product x y : 0 <= y -> sqrt (x * y) = sqrt x * sqrt y.
Proof. intros. now rewrite Rmult_comm, sqrt_mult_alt, Rmult_comm. Qed.

Lemma root_of_square x : sqrt (x ^ 2) = Rabs x.
Proof. rewrite <- Rsqr_pow2. apply sqrt_Rsqr_abs. Qed.

Lemma power_of_root x n : 0 <= x -> sqrt x ^ S (S n) = x * sqrt x ^ n.
Proof. intros. cbn. now rewrite <- Rmult_assoc, sqrt_sqrt. Qed.

Lemma log_of_root x : 0 < x -> ln (sqrt x) = ln x * / 2.
Proof. intros. rewrite <- Rpower_sqrt, ln_Rpower by assumption. ring. Qed.

(** Marks a term that cannot be split,
    so that its signs are sought only once. *)
Inductive unsplit (x : R) : Prop := Unsplit.

Tactic Notation "split_once" constr(x) "by" tactic3(rewriting) :=
  lazymatch goal with
  | _ : unsplit x |- _ => fail
  | _ => first [ rewriting | pose proof (Unsplit x) ]
  end.

Ltac split_roots :=
  repeat match goal with
  | |- context [sqrt (?x * ?y)] =>
      split_once (sqrt (x * y)) by
      first [ rewrite (root_of_product x y) by side
            | rewrite (sqrt_mult_alt x y) by side ]
  | |- context [sqrt (/ ?x)] => rewrite (sqrt_inv x)
  | |- context [sqrt (?x ^ 2)] =>
      first [ rewrite (sqrt_pow2 x) by side
            | rewrite (root_of_square x) ]
  | |- context [sqrt (?x ^ ?n)] =>
      rewrite (root_of_power x n) by side
  | |- context [sqrt (- (?x * ?y))] => rewrite (Ropp_mult_distr_l x y)
  end.

Ltac split_logs :=
  repeat match goal with
  | |- context [ln (?x * ?y)] =>
      split_once (ln (x * y)) by (rewrite (ln_mult x y) by side)
  | |- context [ln (/ ?x)] => rewrite (ln_Rinv x) by side
  | |- context [ln (sqrt ?x)] => rewrite (log_of_root x) by side
  | |- _ => progress remove_powers
  end.

(** ** Numerals

    Numerals under a root or a logarithm are split by their common divisors,
    which is enough to compare them and needs no factoring into primes. *)

Lemma root_of_numeral n a b :
  (Zpos n = Zpos a * Zpos b)%Z ->
  sqrt (IZR (Zpos n)) = sqrt (IZR (Zpos a)) * sqrt (IZR (Zpos b)).
Proof.
  intros ->. rewrite mult_IZR. apply sqrt_mult_alt, Rlt_le, numeral_positive.
Qed.

Lemma root_of_square_numeral n a :
  (Zpos n = Zpos a * Zpos a)%Z -> sqrt (IZR (Zpos n)) = IZR (Zpos a).
Proof.
  intros ->. rewrite mult_IZR. apply sqrt_square, Rlt_le, numeral_positive.
Qed.

Lemma log_of_numeral n a b :
  (Zpos n = Zpos a * Zpos b)%Z ->
  ln (IZR (Zpos n)) = ln (IZR (Zpos a)) + ln (IZR (Zpos b)).
Proof. intros ->. rewrite mult_IZR. apply ln_mult; apply numeral_positive. Qed.

(** Splits the argument of [f] at a proper divisor that it shares with another.
    A square goes first, so that [2 ^ 1000] does not take a thousand steps. *)
Ltac split_numeral f product_rule :=
  match goal with
  | |- context [f (IZR (Zpos ?n))] =>
      let a := match goal with
        | _ => let root := eval lazy in (Pos.sqrt n) in
               lazymatch eval lazy in
                 ((root * root =? n) && (1 <? n))%positive%bool with
               | true => root
               end
        | |- context [f (IZR (Zpos ?other))] =>
            let common := eval lazy in (Pos.gcd n other) in
            lazymatch eval lazy in
              ((1 <? common) && (common <? n))%positive%bool with
            | true => common
            end
        end in
      let b := eval lazy in (Z.to_pos (Zpos n / Zpos a)) in
      rewrite (product_rule n a b eq_refl)
  end.

Ltac split_root_numerals :=
  repeat first
    [ match goal with
      | |- context [sqrt (IZR (Zpos ?n))] =>
          let a := eval lazy in (Pos.sqrt n) in
          rewrite (root_of_square_numeral n a eq_refl)
      end
    | split_numeral sqrt root_of_numeral ].

(** ** Identifying applications *)

Ltac has_variables_of x y :=
  match x with
  | context [?v] =>
      is_var v; lazymatch y with context [v] => fail | _ => fail 1 end
  | _ => idtac
  end.

(** Passes each pair of terms once at most, and only if they have the same
    variables.  That spares most hopeless attempts to prove [x = y]. *)
Inductive tried (x y : R) : Prop := Tried.

Ltac worth_trying x y :=
  assert_fails constr_eq x y;
  lazymatch goal with
  | _ : tried x y |- _ => fail
  | _ : tried y x |- _ => fail
  | _ => has_variables_of x y; has_variables_of y x; pose proof (Tried x y)
  end.

Ltac is_function f :=
  lazymatch f with
  | Rplus _ => fail | Rminus _ => fail | Rmult _ => fail | pow _ => fail
  | Rplus => fail | Rminus => fail | Rmult => fail | pow => fail
  | Ropp => fail | Rinv => fail | sqrt => fail
  | _ => lazymatch type of f with R -> _ => idtac end
  end.

Ltac identify_applications prove :=
  repeat match goal with
  | |- context [?f ?x] =>
      is_function f;
      match goal with
      | |- context [f ?y] =>
          worth_trying x y;
          try replace (f y) with (f x) by (apply f_equal; prove)
      end
  end.

(** The sum of a term's coefficients, signs apart.  If one term is a constant
    times another, the ratio of their weights is a good guess at it. *)
Ltac weight x :=
  let both op a b :=
    let a := weight a in let b := weight b in constr:(op a b) in
  lazymatch x with
  | IZR ?n => constr:(QArith_base.inject_Z (Z.abs n))
  | ?a + ?b => both QArith_base.Qplus a b
  | ?a - ?b => both QArith_base.Qplus a b
  | ?a * ?b => both QArith_base.Qmult a b
  | - ?a => weight a
  | / ?a => let a := weight a in constr:(QArith_base.Qinv a)
  | ?a ^ ?n => let a := weight a in constr:(QArith_base.Qpower a (Z.of_nat n))
  | _ => constr:(QArith_base.inject_Z 1)
  end.

Ltac ratio x y :=
  let x := weight x in
  let y := weight y in
  lazymatch eval lazy in (Qreduction.Qred (QArith_base.Qdiv x y)) with
  | QArith_base.Qmake ?p ?q => constr:(IZR p * / IZR (Zpos q))
  end.

Lemma root_of_multiple k x y : 0 <= k -> y = k * x -> sqrt y = sqrt k * sqrt x.
Proof. intros ? ->. now apply sqrt_mult_alt. Qed.

Ltac sums x := idtac;
  lazymatch x with context [_ + _] => idtac | context [_ - _] => idtac end.

Ltac sums_and_logs x := idtac;
  lazymatch x with context [ln _] => idtac | _ => sums x end.

(** Splitting gives any other root a form of its own,
    so only these are tried. *)
Ltac identify_roots selected prove :=
  repeat match goal with
  | |- context [sqrt ?x] =>
      selected x;
      match goal with
      | |- context [sqrt ?y] =>
          worth_trying x y;
          let k := ratio y x in
          try first [ assert_fails constr_eq k (1 * / 1);
                      rewrite (root_of_multiple k x y) by first [ lra | prove ]
                    | replace (sqrt y) with (sqrt x) by (apply f_equal; prove) ]
      end
  end.

(** ** The tactic *)

Ltac rational :=
  solve [ lazymatch goal with |- ?x = ?x => reflexivity end
        | field; side_condition ].

(** Replaces the square of each root by what is under it. *)
Ltac remove_squared_roots :=
  try (field_simplify_eq; [unfold Rdiv | side_condition ..]);
  repeat match goal with
  | |- context [sqrt ?x ^ S (S ?n)] =>
      rewrite (power_of_root x n) by side
  end.

Ltac equal_by_logs prove :=
  lazymatch goal with |- context [ln _] => idtac end;
  split_logs; repeat split_numeral ln log_of_numeral;
  identify_applications prove; rational.

Ltac equal_by_roots prove :=
  lazymatch goal with
  | |- context [sqrt _] =>
      identify_roots sums prove; split_roots;
      identify_roots sums_and_logs prove; split_roots; split_root_numerals;
      first [ rational
            | remove_squared_roots; first [ rational | equal_by_logs prove ] ]
  | |- _ => equal_by_logs prove
  end.

Ltac equal_products :=
  first [ rational
        | remove_powers; identify_applications equal_products;
          first [ rational | equal_by_roots equal_products ] ].

Lemma equal_squares x y : 0 <= x -> 0 <= y -> x ^ 2 = y ^ 2 -> x = y.
Proof. nra. Qed.

Ltac equal_by_squares :=
  lazymatch goal with
  | |- _ + _ = _ + _ => fail
  | |- context [sqrt _] => idtac
  end;
  apply equal_squares; [side .. |]; remove_squared_roots; equal_products.

Ltac equal_by_exponents :=
  lazymatch goal with |- context [exp _] => idtac end;
  first [ progress split_logs; first [ equal_products | equal_by_squares ]
        | apply ln_inv; [sign_by_shape side .. |]; split_logs; equal_products ].

Ltac single_fractions :=
  repeat match goal with
  | |- context [ln (?x + ?y)] =>
      lazymatch constr:(x + y) with context [/ _] => idtac end;
      field_simplify (x + y); [unfold Rdiv | side_condition ..]
  end.

(** The last resorts compare the two sides' logarithms, squares or cases. *)
Ltac equal :=
  unfold Rdiv in *;
  solve [ equal_products
        | lra
        | remove_powers;
          first [ equal_by_exponents
                | equal_by_squares
                | progress split_logs; equal_by_squares
                | progress single_fractions; equal_products ]
        | progress split_cases; first [ lra | equal_products ] ].
