(** symbounds certificate, format 2. Theorems: derived, defined, enclosure, instance, nonvacuous.

    Check it with `symbounds verify`. The words of its statements are defined in
    the library's Definitions*.v and CertificateTerms.v. *)

From Symbounds Require Binary Sauer StepsClasses StepsLearning StepsLogic StepsOrder StepsUnions VC.
From Symbounds Require Import Replay CertificateNumbers.

Lemma by_binary :
  forall (Z I_H : Type) (m : nat) (delta : R) (D : law Z) (H : I_H -> Z -> R) (y
    : Z -> R),
  sign_valued y ->
  (inhabited I_H /\ binary_class H) ->
  margin_swappable D y H m ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => forall (i : I_H),
    risk D y (H i) <= emp_risk y (H i) s + rad D H m + sqrt (ln (1 / delta) /
    (2 * INR m))).
Proof.
  intros. pose proof @Symbounds.Binary.binary as theorem.
  try specialize theorem with (m := m); try specialize theorem with (delta := delta).
  tie theorem.
Qed.

(** By the theorem [binary]. *)
Lemma step_1 :
  forall (Z I_H : Type) (m : nat) (delta : R) (D : law Z) (H : I_H -> Z -> R) (y
    : Z -> R),
  sign_valued y ->
  (inhabited I_H /\ binary_class H) ->
  margin_swappable D y H m ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => forall (i : I_H),
    risk D y (H i) <= emp_risk y (H i) s + rad D H m + sqrt (ln (1 / delta) /
    (2 * INR m))).
Proof.
  intros Z I_H m delta D H y given1 given2 given3 given4 given5 given6.
  exact (by_binary Z I_H m delta D H y given1 given2 given3 given4 given5
    given6).
Qed.

Lemma by_massart_growth :
  forall (Z I_H : Type) (m : nat) (H : I_H -> Z -> R),
  (inhabited I_H /\ binary_class H) ->
  1 <= INR m ->
  forall (s : sample Z m), emp_rad H s <= sqrt (2 * ln (growth H m) / INR m).
Proof.
  intros. pose proof @Symbounds.VC.massart_growth as theorem.
  try specialize theorem with (m := m); try specialize theorem with (s := s).
  tie theorem.
Qed.

(** By the theorem [massart_growth]. *)
Lemma step_2 :
  forall (Z I_H : Type) (m : nat) (H : I_H -> Z -> R),
  (inhabited I_H /\ binary_class H) ->
  1 <= INR m ->
  forall (s : sample Z m), emp_rad H s <= sqrt (2 * ln (growth H m) / INR m).
Proof.
  intros Z I_H m H given7 given8.
  exact (by_massart_growth Z I_H m H given7 given8).
Qed.

Lemma by_rad_at_most_mean :
  forall (I Z : Type) (m : nat) (u_x : R) (D : law Z) (F : I -> Z -> R) (g :
    sample Z m -> R),
  (forall (s : sample Z m), emp_rad F s <= g s) ->
  has_mean (iid D m) (fun (s : sample Z m) => g s) u_x ->
  (inhabited I /\ pointwise_bounded F) ->
  rad D F m <= u_x.
Proof.
  exact @Symbounds.StepsLearning.rad_at_most_mean.
Qed.

Lemma by_has_mean_constant :
  forall (T : Type) (c : R) (P : law T),
  has_mean P (fun (v : T) => c) c.
Proof.
  exact @Symbounds.StepsLearning.has_mean_constant.
Qed.

Lemma by_pointwise_bounded_if_bounded :
  forall (I Z : Type) (F : I -> Z -> R),
  (inhabited I /\ bounded_class F) ->
  inhabited I /\ pointwise_bounded F.
Proof.
  exact @Symbounds.StepsClasses.pointwise_bounded_if_bounded.
Qed.

Lemma by_bounded_if_binary :
  forall (I Z : Type) (F : I -> Z -> R),
  (inhabited I /\ binary_class F) ->
  inhabited I /\ bounded_class F.
Proof.
  exact @Symbounds.StepsClasses.bounded_if_binary.
Qed.

(** By the rule [expectation]. *)
Lemma step_3 :
  forall (Z I_H : Type) (m : nat) (D : law Z) (H : I_H -> Z -> R),
  (inhabited I_H /\ binary_class H) ->
  1 <= INR m ->
  rad D H m <= sqrt (2 * ln (growth H m) / INR m).
Proof.
  intros Z I_H m D H given9 given10.
  exact (let given11 := (let given14 := (by_bounded_if_binary I_H Z H given9) in
    (by_pointwise_bounded_if_bounded I_H Z H given14)) in (let given12 :=
    (by_has_mean_constant (sample Z m) (sqrt (2 * ln (growth H m) / INR m))
    (iid D m)) in (let given13 := (fun (s : sample Z m) => ((step_2 Z I_H m H
    given9 given10) s)) in (by_rad_at_most_mean I_H Z m (sqrt (2 * ln (growth
    H m) / INR m)) D H (fun (s : sample Z m) => sqrt (2 * ln (growth H m) /
    INR m)) given13 given12 given11)))).
Qed.

Lemma by_likely_consequence :
  forall (T : Type) (delta : R) (E E2 : T -> Prop) (P : law T),
  with_confidence P delta E ->
  (forall (v : T), E v -> E2 v) ->
  with_confidence P delta E2.
Proof.
  exact @Symbounds.StepsLogic.likely_consequence.
Qed.

Lemma by_at_most_loosened :
  forall (u_x u_x2 u_y u_y2 : R),
  u_x <= u_y ->
  u_x2 <= u_x ->
  u_y <= u_y2 ->
  u_x2 <= u_y2.
Proof.
  exact @Symbounds.StepsOrder.at_most_loosened.
Qed.

Lemma by_at_most_itself :
  forall (u_x : R),
  u_x <= u_x.
Proof.
  exact @Symbounds.StepsOrder.at_most_itself.
Qed.

Lemma by_monotone_sum :
  forall (u_x u_x2 u_y u_y2 : R),
  u_x <= u_y ->
  u_x2 <= u_y2 ->
  u_x + u_x2 <= u_y + u_y2.
Proof.
  exact @Symbounds.StepsOrder.monotone_sum.
Qed.

(** By the rule [substitute]. *)
Lemma step_4 :
  forall (Z I_H : Type) (m : nat) (delta : R) (D : law Z) (H : I_H -> Z -> R) (y
    : Z -> R),
  sign_valued y ->
  (inhabited I_H /\ binary_class H) ->
  margin_swappable D y H m ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => forall (i : I_H),
    risk D y (H i) <= emp_risk y (H i) s + sqrt (2 * ln (growth H m) / INR m)
    + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros Z I_H m delta D H y given15 given16 given17 given18 given19 given20.
  exact (let given21 := (fun (s : sample Z m) => (fun given23 : (forall (i :
    I_H), risk D y (H i) <= emp_risk y (H i) s + rad D H m + sqrt (ln (1 /
    delta) / (2 * INR m))) => (fun (i : I_H) => (let given24 := (let given27
    := (by_at_most_itself (sqrt (ln (1 / delta) / (2 * INR m)))) in (let
    given28 := (let given29 := (step_3 Z I_H m D H given16 given18) in (let
    given30 := (by_at_most_itself (emp_risk y (H i) s)) in (by_monotone_sum
    (emp_risk y (H i) s) (rad D H m) (emp_risk y (H i) s) (sqrt (2 * ln
    (growth H m) / INR m)) given30 given29))) in (by_monotone_sum (emp_risk y
    (H i) s + rad D H m) (sqrt (ln (1 / delta) / (2 * INR m))) (emp_risk y (H
    i) s + sqrt (2 * ln (growth H m) / INR m)) (sqrt (ln (1 / delta) / (2 *
    INR m))) given28 given27))) in (let given25 := (by_at_most_itself (risk D
    y (H i))) in (let given26 := (given23 i) in (by_at_most_loosened (risk D y
    (H i)) (risk D y (H i)) (emp_risk y (H i) s + rad D H m + sqrt (ln (1 /
    delta) / (2 * INR m))) (emp_risk y (H i) s + sqrt (2 * ln (growth H m) /
    INR m) + sqrt (ln (1 / delta) / (2 * INR m))) given26 given25
    given24))))))) in (let given22 := (step_1 Z I_H m delta D H y given15
    given16 given17 given18 given19 given20) in (by_likely_consequence (sample
    Z m) delta (fun (s : sample Z m) => forall (i : I_H), risk D y (H i) <=
    emp_risk y (H i) s + rad D H m + sqrt (ln (1 / delta) / (2 * INR m))) (fun
    (s : sample Z m) => forall (i : I_H), risk D y (H i) <= emp_risk y (H i) s
    + sqrt (2 * ln (growth H m) / INR m) + sqrt (ln (1 / delta) / (2 * INR
    m))) (iid D m) given22 given21))).
Qed.

Lemma by_sauer_exponential :
  forall (Z I_H : Type) (d m : nat) (H : I_H -> Z -> R),
  (inhabited I_H /\ binary_class H) ->
  vc_at_most H (INR d) ->
  1 <= INR d ->
  INR d <= INR m ->
  growth H m <= Rpower (exp 1 * INR m / INR d) (INR d).
Proof.
  intros. pose proof @Symbounds.Sauer.sauer_exponential as theorem.
  try specialize theorem with (d := d); try specialize theorem with (d := INR d); try specialize theorem with (m := m).
  tie theorem.
Qed.

(** By the theorem [sauer_exponential]. *)
Lemma step_5 :
  forall (Z I_H : Type) (d m : nat) (H : I_H -> Z -> R),
  (inhabited I_H /\ binary_class H) ->
  vc_at_most H (INR d) ->
  1 <= INR d ->
  INR d <= INR m ->
  growth H m <= Rpower (exp 1 * INR m / INR d) (INR d).
Proof.
  intros Z I_H d m H given31 given32 given33 given34.
  exact (by_sauer_exponential Z I_H d m H given31 given32 given33 given34).
Qed.

Lemma by_monotone_root :
  forall (u_x u_y : R),
  u_x <= u_y ->
  sqrt u_x <= sqrt u_y.
Proof.
  exact @Symbounds.StepsOrder.monotone_root.
Qed.

Lemma by_monotone_dividend :
  forall (u_x u_y u_z : R),
  0 < u_z ->
  u_x <= u_y ->
  u_x / u_z <= u_y / u_z.
Proof.
  exact @Symbounds.StepsOrder.monotone_dividend.
Qed.

Lemma arithmetic_19 :
  forall (d m : nat),
  1 <= INR m ->
  INR d <= INR m ->
  1 <= INR d ->
  0 < INR m.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma by_monotone_multiple :
  forall (u_x u_y u_z : R),
  0 <= u_z ->
  u_x <= u_y ->
  u_z * u_x <= u_z * u_y.
Proof.
  exact @Symbounds.StepsOrder.monotone_multiple.
Qed.

Lemma arithmetic_21 :
  0 <= 2.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma by_monotone_log :
  forall (u_x u_y : R),
  u_x <= u_y ->
  0 < u_x ->
  ln u_x <= ln u_y.
Proof.
  exact @Symbounds.StepsOrder.monotone_log.
Qed.

Lemma arithmetic_23 :
  forall (u_q : R),
  1 <= u_q ->
  is_integer u_q ->
  0 < u_q.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma by_left_of_and :
  forall (A B : Prop),
  A /\ B ->
  A.
Proof.
  exact @Symbounds.StepsLogic.left_of_and.
Qed.

Lemma by_range_of_growth :
  forall (I Z : Type) (m : nat) (F : I -> Z -> R),
  (inhabited I /\ binary_class F) ->
  inhabited Z ->
  1 <= growth F m /\ is_integer (growth F m).
Proof.
  exact @Symbounds.StepsClasses.range_of_growth.
Qed.

Lemma by_example_from_law :
  forall (Z : Type) (D : law Z),
  (D = D) ->
  inhabited Z.
Proof.
  exact @Symbounds.StepsClasses.example_from_law.
Qed.

Lemma by_anything_at_hand :
  forall (T : Type) (v : T),
  v = v.
Proof.
  exact @Symbounds.StepsLogic.anything_at_hand.
Qed.

Lemma fact_64 :
  forall (Z I_H : Type) (m : nat) (D : law Z) (H : I_H -> Z -> R),
  (inhabited I_H /\ binary_class H) ->
  1 <= growth H m /\ is_integer (growth H m).
Proof.
  intros Z I_H m D H given65.
  exact (let given66 := (let given67 := (by_anything_at_hand (law Z) D) in
    (by_example_from_law Z D given67)) in (by_range_of_growth I_H Z m H
    given65 given66)).
Qed.

Lemma by_right_of_and :
  forall (A B : Prop),
  A /\ B ->
  B.
Proof.
  exact @Symbounds.StepsLogic.right_of_and.
Qed.

(** By the rule [substitute]. *)
Lemma step_6 :
  forall (Z I_H : Type) (d m : nat) (delta : R) (D : law Z) (H : I_H -> Z -> R)
    (y : Z -> R),
  sign_valued y ->
  (inhabited I_H /\ binary_class H) ->
  margin_swappable D y H m ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  vc_at_most H (INR d) ->
  1 <= INR d ->
  INR d <= INR m ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => forall (i : I_H),
    risk D y (H i) <= emp_risk y (H i) s + sqrt (2 * ln (Rpower (exp 1 * INR m
    / INR d) (INR d)) / INR m) + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros Z I_H d m delta D H y given35 given36 given37 given38 given39 given40
    given41 given42 given43.
  exact (let given44 := (fun (s : sample Z m) => (fun given46 : (forall (i :
    I_H), risk D y (H i) <= emp_risk y (H i) s + sqrt (2 * ln (growth H m) /
    INR m) + sqrt (ln (1 / delta) / (2 * INR m))) => (fun (i : I_H) => (let
    given47 := (let given50 := (by_at_most_itself (sqrt (ln (1 / delta) / (2 *
    INR m)))) in (let given51 := (let given52 := (let given54 := (let given55
    := (let given57 := (let given59 := (let given61 := (let given68 :=
    (fact_64 Z I_H m D H given36) in (by_right_of_and (1 <= growth H m)
    (is_integer (growth H m)) given68)) in (let given62 := (let given63 :=
    (fact_64 Z I_H m D H given36) in (by_left_of_and (1 <= growth H m)
    (is_integer (growth H m)) given63)) in (arithmetic_23 (growth H m) given62
    given61))) in (let given60 := (step_5 Z I_H d m H given36 given41 given42
    given43) in (by_monotone_log (growth H m) (Rpower (exp 1 * INR m / INR d)
    (INR d)) given60 given59))) in (let given58 := (arithmetic_21) in
    (by_monotone_multiple (ln (growth H m)) (ln (Rpower (exp 1 * INR m / INR
    d) (INR d))) 2 given58 given57))) in (let given56 := (arithmetic_19 d m
    given38 given43 given42) in (by_monotone_dividend (2 * ln (growth H m)) (2
    * ln (Rpower (exp 1 * INR m / INR d) (INR d))) (INR m) given56 given55)))
    in (by_monotone_root (2 * ln (growth H m) / INR m) (2 * ln (Rpower (exp 1
    * INR m / INR d) (INR d)) / INR m) given54)) in (let given53 :=
    (by_at_most_itself (emp_risk y (H i) s)) in (by_monotone_sum (emp_risk y
    (H i) s) (sqrt (2 * ln (growth H m) / INR m)) (emp_risk y (H i) s) (sqrt
    (2 * ln (Rpower (exp 1 * INR m / INR d) (INR d)) / INR m)) given53
    given52))) in (by_monotone_sum (emp_risk y (H i) s + sqrt (2 * ln (growth
    H m) / INR m)) (sqrt (ln (1 / delta) / (2 * INR m))) (emp_risk y (H i) s +
    sqrt (2 * ln (Rpower (exp 1 * INR m / INR d) (INR d)) / INR m)) (sqrt (ln
    (1 / delta) / (2 * INR m))) given51 given50))) in (let given48 :=
    (by_at_most_itself (risk D y (H i))) in (let given49 := (given46 i) in
    (by_at_most_loosened (risk D y (H i)) (risk D y (H i)) (emp_risk y (H i) s
    + sqrt (2 * ln (growth H m) / INR m) + sqrt (ln (1 / delta) / (2 * INR
    m))) (emp_risk y (H i) s + sqrt (2 * ln (Rpower (exp 1 * INR m / INR d)
    (INR d)) / INR m) + sqrt (ln (1 / delta) / (2 * INR m))) given49 given48
    given47))))))) in (let given45 := (step_4 Z I_H m delta D H y given35
    given36 given37 given38 given39 given40) in (by_likely_consequence (sample
    Z m) delta (fun (s : sample Z m) => forall (i : I_H), risk D y (H i) <=
    emp_risk y (H i) s + sqrt (2 * ln (growth H m) / INR m) + sqrt (ln (1 /
    delta) / (2 * INR m))) (fun (s : sample Z m) => forall (i : I_H), risk D y
    (H i) <= emp_risk y (H i) s + sqrt (2 * ln (Rpower (exp 1 * INR m / INR d)
    (INR d)) / INR m) + sqrt (ln (1 / delta) / (2 * INR m))) (iid D m) given45
    given44))).
Qed.

Lemma arithmetic_31 :
  forall (d m : nat) (delta u_q : R),
  0 <= u_q ->
  u_q <= 1 ->
  1 <= INR m ->
  INR d <= INR m ->
  1 <= INR d ->
  0 < delta ->
  delta < 1 ->
  u_q + sqrt (2 * ln (Rpower (exp 1 * INR m / INR d) (INR d)) / INR m) + sqrt
    (ln (1 / delta) / (2 * INR m)) = u_q + sqrt 2 * sqrt (ln (1 / delta) / INR
    m) / 2 + sqrt 2 * sqrt (INR d * ln (INR m * exp 1 / INR d) / INR m).
Proof.
  intros; open_assumptions.
  first [ solve [ assert ((sqrt 2 * sqrt (ln (Rpower (INR m * exp 1 / INR d)
    (INR d)) / INR m)) = (sqrt 2 * sqrt (INR d * ln (INR m * exp 1 / INR d) /
    INR m))) by (read_wholes; equal); assert ((u_q + sqrt 2 * sqrt (ln (1 /
    delta) / INR m) / 2 + sqrt 2 * sqrt (ln (Rpower (INR m * exp 1 / INR d)
    (INR d)) / INR m)) = (u_q + sqrt 2 * sqrt (ln (1 / delta) / INR m) / 2 +
    sqrt 2 * sqrt (INR d * ln (INR m * exp 1 / INR d) / INR m))) by lra;
    assert (sqrt (2 * ln (Rpower (exp 1 * INR m / INR d) (INR d)) / INR m) =
    sqrt 2 * sqrt (ln (Rpower (INR m * exp 1 / INR d) (INR d)) / INR m)) by
    (read_wholes; equal); assert (sqrt (ln (1 / delta) / (2 * INR m)) = sqrt 2
    * sqrt (ln (1 / delta) / INR m) / 2) by (read_wholes; equal); lra ] |
    solve [ arithmetic ] ].
Qed.

Lemma by_range_of_emp_error :
  forall (I Z : Type) (m : nat) (F : I -> Z -> R) (f : I) (s : sample Z m) (y :
    Z -> R),
  1 <= INR m ->
  0 <= emp_risk y (F f) s /\ emp_risk y (F f) s <= 1.
Proof.
  exact @Symbounds.StepsClasses.range_of_emp_error.
Qed.

(** By the rule [weaken]. *)
Lemma step_7 :
  forall (Z I_H : Type) (d m : nat) (delta : R) (D : law Z) (H : I_H -> Z -> R)
    (y : Z -> R),
  sign_valued y ->
  (inhabited I_H /\ binary_class H) ->
  margin_swappable D y H m ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  vc_at_most H (INR d) ->
  1 <= INR d ->
  INR d <= INR m ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => forall (i : I_H),
    risk D y (H i) <= emp_risk y (H i) s + sqrt 2 * sqrt (ln (1 / delta) / INR
    m) / 2 + sqrt 2 * sqrt (INR d * ln (INR m * exp 1 / INR d) / INR m)).
Proof.
  intros Z I_H d m delta D H y given69 given70 given71 given72 given73 given74
    given75 given76 given77.
  exact (let given78 := (fun (s : sample Z m) => (fun given80 : (forall (i :
    I_H), risk D y (H i) <= emp_risk y (H i) s + sqrt (2 * ln (Rpower (exp 1 *
    INR m / INR d) (INR d)) / INR m) + sqrt (ln (1 / delta) / (2 * INR m))) =>
    (fun (i : I_H) => (eq_ind (emp_risk y (H i) s + sqrt (2 * ln (Rpower (exp
    1 * INR m / INR d) (INR d)) / INR m) + sqrt (ln (1 / delta) / (2 * INR
    m))) (fun (u_x : R) => risk D y (H i) <= u_x) (given80 i) (emp_risk y (H
    i) s + sqrt 2 * sqrt (ln (1 / delta) / INR m) / 2 + sqrt 2 * sqrt (INR d *
    ln (INR m * exp 1 / INR d) / INR m)) (let given81 := (let given84 :=
    (by_range_of_emp_error I_H Z m H i s y given72) in (by_right_of_and (0 <=
    emp_risk y (H i) s) (emp_risk y (H i) s <= 1) given84)) in (let given82 :=
    (let given83 := (by_range_of_emp_error I_H Z m H i s y given72) in
    (by_left_of_and (0 <= emp_risk y (H i) s) (emp_risk y (H i) s <= 1)
    given83)) in (arithmetic_31 d m delta (emp_risk y (H i) s) given82 given81
    given72 given77 given76 given73 given74))))))) in (let given79 := (step_6
    Z I_H d m delta D H y given69 given70 given71 given72 given73 given74
    given75 given76 given77) in (by_likely_consequence (sample Z m) delta (fun
    (s : sample Z m) => forall (i : I_H), risk D y (H i) <= emp_risk y (H i) s
    + sqrt (2 * ln (Rpower (exp 1 * INR m / INR d) (INR d)) / INR m) + sqrt
    (ln (1 / delta) / (2 * INR m))) (fun (s : sample Z m) => forall (i : I_H),
    risk D y (H i) <= emp_risk y (H i) s + sqrt 2 * sqrt (ln (1 / delta) / INR
    m) / 2 + sqrt 2 * sqrt (INR d * ln (INR m * exp 1 / INR d) / INR m)) (iid
    D m) given79 given78))).
Qed.

Lemma by_union_of_so_many :
  forall (T : Type) (u_count delta : R) (E : nat -> T -> Prop) (P : law T),
  (forall (j : nat), 1 <= INR j -> (INR j <= u_count) -> with_confidence P delta
    (fun (v : T) => E j v)) ->
  0 <= delta ->
  1 <= u_count ->
  with_confidence P (u_count * delta) (fun (v : T) => forall (j : nat), 1 <= INR
    j -> (INR j <= u_count) -> E j v).
Proof.
  exact @Symbounds.StepsUnions.union_of_so_many.
Qed.

Lemma by_likely_guarded :
  forall (T : Type) (delta : R) (A : Prop) (E : T -> Prop) (P : law T),
  (A -> with_confidence P delta E) ->
  0 <= delta ->
  with_confidence P delta (fun (v : T) => A -> E v).
Proof.
  exact @Symbounds.StepsLogic.likely_guarded.
Qed.

Lemma fact_111 :
  forall (Z : Type) (I_H : nat -> Type) (j m : nat) (d : nat -> nat) (delta : R)
    (D : law Z) (H : forall (j : nat), I_H j -> Z -> R) (y : Z -> R),
  sign_valued y ->
  (inhabited (I_H j) /\ binary_class (H j)) ->
  margin_swappable D y (H j) m ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  vc_at_most (H j) (INR (d j)) ->
  1 <= INR (d j) ->
  INR (d j) <= INR m ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => forall (i : I_H j),
    risk D y ((H j) i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (1 /
    delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR
    (d j)) / INR m)).
Proof.
  intros Z I_H j m d delta D H y given112 given113 given114 given115 given116
    given117 given118 given119 given120.
  exact (step_7 Z (I_H j) (d j) m delta D (H j) y given112 given113 given114
    given115 given116 given117 given118 given119 given120).
Qed.

Lemma arithmetic_37 :
  forall (u_x1 : R),
  1 / 3 * u_x1 = u_x1 / 3.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_38 :
  forall (delta : R),
  0 < delta ->
  delta < 1 ->
  0 < delta / 3.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma by_equal_reversed :
  forall (T : Type) (v w : T),
  v = w ->
  w = v.
Proof.
  exact @Symbounds.StepsLogic.equal_reversed.
Qed.

Lemma arithmetic_40 :
  forall (delta : R),
  0 < delta ->
  delta < 1 ->
  delta / 3 < 1.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma fact_126 :
  forall (Z I_H : Type) (d m : nat) (delta : R) (D : law Z) (H : I_H -> Z -> R)
    (i : I_H) (s : sample Z m) (y : Z -> R),
  (forall (i : I_H), risk D y (H i) <= emp_risk y (H i) s + sqrt 2 * sqrt (ln (1
    / delta) / INR m) / 2 + sqrt 2 * sqrt (INR d * ln (INR m * exp 1 / INR d)
    / INR m)) ->
  risk D y (H i) <= emp_risk y (H i) s + sqrt 2 * sqrt (ln (1 / delta) / INR m)
    / 2 + sqrt 2 * sqrt (INR d * ln (INR m * exp 1 / INR d) / INR m).
Proof.
  intros Z I_H d m delta D H i s y given127.
  exact (given127 i).
Qed.

Lemma fact_124 :
  forall (Z : Type) (I_H : nat -> Type) (j m : nat) (d : nat -> nat) (delta : R)
    (D : law Z) (H : forall (j : nat), I_H j -> Z -> R) (i : I_H j) (s :
    sample Z m) (y : Z -> R),
  (forall (i : I_H j), risk D y ((H j) i) <= emp_risk y ((H j) i) s + sqrt 2 *
    sqrt (ln (1 / delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m *
    exp 1 / INR (d j)) / INR m)) ->
  risk D y ((H j) i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (1 / delta) /
    INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) /
    INR m).
Proof.
  intros Z I_H j m d delta D H i s y given125.
  exact (fact_126 Z (I_H j) (d j) m delta D (H j) i s y given125).
Qed.

Lemma arithmetic_43 :
  forall (u_x1 : R),
  u_x1 <> 0 ->
  1 / (1 / 3 * u_x1) = 3 / u_x1.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_44 :
  forall (delta : R),
  0 < delta ->
  delta < 1 ->
  delta <> 0.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_45 :
  forall (delta : R),
  0 < delta ->
  delta < 1 ->
  0 <= delta / 3.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_46 :
  forall (u_x1 : R),
  3 * (u_x1 / 3) = u_x1.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_47 :
  1 <= 3.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

(** The derived bound. By the rule [union]. *)
Theorem derived :
  forall (Z : Type) (I_H : nat -> Type) (m : nat) (d : nat -> nat) (delta : R)
    (D : law Z) (H : forall (j : nat), I_H j -> Z -> R) (y : Z -> R),
  sign_valued y ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => forall (j : nat) (i :
    I_H j), 1 <= INR j -> (INR j <= 3) -> (inhabited (I_H j) /\ binary_class
    (H j)) -> margin_swappable D y (H j) m -> vc_at_most (H j) (INR (d j)) ->
    1 <= INR (d j) -> INR (d j) <= INR m -> risk D y ((H j) i) <= emp_risk y
    ((H j) i) s + sqrt 2 * sqrt (ln (3 / delta) / INR m) / 2 + sqrt 2 * sqrt
    (INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m)).
Proof.
  intros Z I_H m d delta D H y given85 given86 given87 given88.
  exact (let given89 := (fun (s : sample Z m) => (fun given129 : (forall (j :
    nat), 1 <= INR j -> (INR j <= 3) -> (inhabited (I_H j) /\ binary_class (H
    j)) -> margin_swappable D y (H j) m -> vc_at_most (H j) (INR (d j)) -> 1
    <= INR (d j) -> INR (d j) <= INR m -> forall (i : I_H j), risk D y ((H j)
    i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (3 / delta) / INR m) / 2
    + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m)) =>
    (fun (j : nat) => (fun (i : I_H j) => (fun given130 : (1 <= INR j) => (fun
    given131 : (INR j <= 3) => (fun given132 : (inhabited (I_H j) /\
    binary_class (H j)) => (fun given133 : (margin_swappable D y (H j) m) =>
    (fun given134 : (vc_at_most (H j) (INR (d j))) => (fun given135 : (1 <=
    INR (d j)) => (fun given136 : (INR (d j) <= INR m) => (((((((((given129 j)
    given130) given131) given132) given133) given134) given135) given136)
    i)))))))))))) in (let given90 := (let given91 := (arithmetic_47) in (let
    given92 := (arithmetic_45 delta given87 given88) in (eq_ind (3 * (delta /
    3)) (fun (u_x : R) => with_confidence (iid D m) u_x (fun (v : sample Z m)
    => forall (j : nat), 1 <= INR j -> (INR j <= 3) -> (inhabited (I_H j) /\
    binary_class (H j)) -> margin_swappable D y (H j) m -> vc_at_most (H j)
    (INR (d j)) -> 1 <= INR (d j) -> INR (d j) <= INR m -> forall (i : I_H j),
    risk D y ((H j) i) <= emp_risk y ((H j) i) v + sqrt 2 * sqrt (ln (3 /
    delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR
    (d j)) / INR m))) (let given93 := (fun (j : nat) => (fun given94 : (1 <=
    INR j) => (fun given95 : (INR j <= 3) => (let given96 := (arithmetic_45
    delta given87 given88) in (let given97 := (fun given98 : (inhabited (I_H
    j) /\ binary_class (H j)) => (let given99 := (fun given100 :
    (margin_swappable D y (H j) m) => (let given101 := (fun given102 :
    (vc_at_most (H j) (INR (d j))) => (let given103 := (fun given104 : (1 <=
    INR (d j)) => (let given105 := (fun given106 : (INR (d j) <= INR m) =>
    (let given107 := (fun (s : sample Z m) => (fun given123 : (forall (i : I_H
    j), risk D y ((H j) i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (1 /
    (1 / 3 * delta)) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp
    1 / INR (d j)) / INR m)) => (fun (i : I_H j) => (eq_ind (1 / (1 / 3 *
    delta)) (fun (u_x : R) => risk D y ((H j) i) <= emp_risk y ((H j) i) s +
    sqrt 2 * sqrt (ln u_x / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m
    * exp 1 / INR (d j)) / INR m)) (fact_124 Z I_H j m d (1 / 3 * delta) D H i
    s y given123) (3 / delta) (let given128 := (arithmetic_44 delta given87
    given88) in (arithmetic_43 delta given128)))))) in (let given108 := (let
    given109 := (eq_ind (delta / 3) (fun (u_x : R) => u_x < 1) (arithmetic_40
    delta given87 given88) (1 / 3 * delta) (let given122 := (arithmetic_37
    delta) in (by_equal_reversed R (1 / 3 * delta) (delta / 3) given122))) in
    (let given110 := (eq_ind (delta / 3) (fun (u_x : R) => 0 < u_x)
    (arithmetic_38 delta given87 given88) (1 / 3 * delta) (let given121 :=
    (arithmetic_37 delta) in (by_equal_reversed R (1 / 3 * delta) (delta / 3)
    given121))) in (eq_ind (1 / 3 * delta) (fun (u_x : R) => with_confidence
    (iid D m) u_x (fun (s : sample Z m) => forall (i : I_H j), risk D y ((H j)
    i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (1 / (1 / 3 * delta)) /
    INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) /
    INR m))) (fact_111 Z I_H j m d (1 / 3 * delta) D H y given85 given98
    given100 given86 given110 given109 given102 given104 given106) (delta / 3)
    (arithmetic_37 delta)))) in (by_likely_consequence (sample Z m) (delta /
    3) (fun (s : sample Z m) => forall (i : I_H j), risk D y ((H j) i) <=
    emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (1 / (1 / 3 * delta)) / INR m)
    / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m))
    (fun (s : sample Z m) => forall (i : I_H j), risk D y ((H j) i) <=
    emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (3 / delta) / INR m) / 2 + sqrt
    2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m)) (iid D m)
    given108 given107)))) in (by_likely_guarded (sample Z m) (delta / 3) (INR
    (d j) <= INR m) (fun (s : sample Z m) => forall (i : I_H j), risk D y ((H
    j) i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (3 / delta) / INR m) /
    2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m))
    (iid D m) given105 given96))) in (by_likely_guarded (sample Z m) (delta /
    3) (1 <= INR (d j)) (fun (v : sample Z m) => INR (d j) <= INR m -> forall
    (i : I_H j), risk D y ((H j) i) <= emp_risk y ((H j) i) v + sqrt 2 * sqrt
    (ln (3 / delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp
    1 / INR (d j)) / INR m)) (iid D m) given103 given96))) in
    (by_likely_guarded (sample Z m) (delta / 3) (vc_at_most (H j) (INR (d j)))
    (fun (v : sample Z m) => 1 <= INR (d j) -> INR (d j) <= INR m -> forall (i
    : I_H j), risk D y ((H j) i) <= emp_risk y ((H j) i) v + sqrt 2 * sqrt (ln
    (3 / delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 /
    INR (d j)) / INR m)) (iid D m) given101 given96))) in (by_likely_guarded
    (sample Z m) (delta / 3) (margin_swappable D y (H j) m) (fun (v : sample Z
    m) => vc_at_most (H j) (INR (d j)) -> 1 <= INR (d j) -> INR (d j) <= INR m
    -> forall (i : I_H j), risk D y ((H j) i) <= emp_risk y ((H j) i) v + sqrt
    2 * sqrt (ln (3 / delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR
    m * exp 1 / INR (d j)) / INR m)) (iid D m) given99 given96))) in
    (by_likely_guarded (sample Z m) (delta / 3) (inhabited (I_H j) /\
    binary_class (H j)) (fun (v : sample Z m) => margin_swappable D y (H j) m
    -> vc_at_most (H j) (INR (d j)) -> 1 <= INR (d j) -> INR (d j) <= INR m ->
    forall (i : I_H j), risk D y ((H j) i) <= emp_risk y ((H j) i) v + sqrt 2
    * sqrt (ln (3 / delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m
    * exp 1 / INR (d j)) / INR m)) (iid D m) given97 given96)))))) in
    (by_union_of_so_many (sample Z m) 3 (delta / 3) (fun (j : nat) => fun (v :
    sample Z m) => (inhabited (I_H j) /\ binary_class (H j)) ->
    margin_swappable D y (H j) m -> vc_at_most (H j) (INR (d j)) -> 1 <= INR
    (d j) -> INR (d j) <= INR m -> forall (i : I_H j), risk D y ((H j) i) <=
    emp_risk y ((H j) i) v + sqrt 2 * sqrt (ln (3 / delta) / INR m) / 2 + sqrt
    2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m)) (iid D m)
    given93 given92 given91)) delta (arithmetic_46 delta)))) in
    (by_likely_consequence (sample Z m) delta (fun (v : sample Z m) => forall
    (j : nat), 1 <= INR j -> (INR j <= 3) -> (inhabited (I_H j) /\
    binary_class (H j)) -> margin_swappable D y (H j) m -> vc_at_most (H j)
    (INR (d j)) -> 1 <= INR (d j) -> INR (d j) <= INR m -> forall (i : I_H j),
    risk D y ((H j) i) <= emp_risk y ((H j) i) v + sqrt 2 * sqrt (ln (3 /
    delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR
    (d j)) / INR m)) (fun (s : sample Z m) => forall (j : nat), forall (i :
    I_H j), 1 <= INR j -> (INR j <= 3) -> (inhabited (I_H j) /\ binary_class
    (H j)) -> margin_swappable D y (H j) m -> vc_at_most (H j) (INR (d j)) ->
    1 <= INR (d j) -> INR (d j) <= INR m -> risk D y ((H j) i) <= emp_risk y
    ((H j) i) s + sqrt 2 * sqrt (ln (3 / delta) / INR m) / 2 + sqrt 2 * sqrt
    (INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m)) (iid D m) given90
    given89))).
Qed.

Lemma by_both_of_and :
  forall (A B : Prop),
  A ->
  B ->
  A /\ B.
Proof.
  exact @Symbounds.StepsLogic.both_of_and.
Qed.

Lemma arithmetic_50 :
  forall (delta : R),
  0 < delta ->
  delta < 1 ->
  0 < 3 / delta.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_51 :
  forall (m u_q : nat),
  1 <= INR m ->
  INR u_q <= INR m ->
  1 <= INR u_q ->
  INR m <> 0.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_52 :
  forall (m u_q : nat) (delta : R),
  0 < delta ->
  delta < 1 ->
  1 <= INR m ->
  INR u_q <= INR m ->
  1 <= INR u_q ->
  0 <= ln (3 / delta) / INR m.
Proof.
  intros; open_assumptions.
  first [ solve [ arithmetic ] | solve [ assert (0 <= (ln (3 / delta) / INR m))
    by (by_slack ((ln 3 + ln (1 / delta)) / INR m)); assert (0 <= (ln (3 /
    delta) / INR m)) by lra; lra ] ].
Qed.

Lemma arithmetic_53 :
  2 <> 0.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_54 :
  forall (m u_q : nat),
  1 <= INR u_q ->
  INR u_q <= INR m ->
  1 <= INR m ->
  INR u_q <> 0.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_55 :
  forall (m u_q : nat),
  1 <= INR m ->
  INR u_q <= INR m ->
  1 <= INR u_q ->
  0 < INR m * exp 1 / INR u_q.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_56 :
  forall (m u_q : nat),
  1 <= INR u_q ->
  INR u_q <= INR m ->
  1 <= INR m ->
  0 <= INR u_q * ln (INR m * exp 1 / INR u_q) / INR m.
Proof.
  intros; open_assumptions.
  first [ solve [ arithmetic ] | solve [ assert (2.7182818 <= exp 1 <=
    2.7182819) by number 96%positive; assert (0 <= (INR u_q * ln (INR m * exp
    1 / INR u_q) / INR m)) by (by_slack (INR u_q * (1 + ln (INR m / INR u_q))
    / INR m)); assert (0 <= (INR u_q * ln (INR m * exp 1 / INR u_q) / INR m))
    by lra; lra ] ].
Qed.

Lemma by_truth :
  True.
Proof.
  exact @Symbounds.StepsLogic.truth.
Qed.

(** Each root, logarithm and divisor is within its domain. *)
Theorem defined :
  forall (Z : Type) (I_H : nat -> Type) (m : nat) (d : nat -> nat) (delta : R)
    (D : law Z) (H : forall (j : nat), I_H j -> Z -> R) (y : Z -> R),
  sign_valued y ->
  1 <= INR m ->
  0 < delta ->
  delta < 1 ->
  inhabited Z ->
  forall (s : sample Z m) (j : nat) (i : I_H j), 1 <= INR j -> (INR j <= 3) ->
    (inhabited (I_H j) /\ binary_class (H j)) -> margin_swappable D y (H j) m
    -> vc_at_most (H j) (INR (d j)) -> 1 <= INR (d j) -> INR (d j) <= INR m ->
    0 <= 2 /\ delta <> 0 /\ 0 < 3 / delta /\ INR m <> 0 /\ 0 <= ln (3 / delta)
    / INR m /\ 2 <> 0 /\ INR (d j) <> 0 /\ 0 < INR m * exp 1 / INR (d j) /\ 0
    <= INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m /\ True.
Proof.
  intros Z I_H m d delta D H y given137 given138 given139 given140 given141.
  exact (fun (s : sample Z m) => (fun (j : nat) => (fun (i : I_H j) => (fun
    given142 : (1 <= INR j) => (fun given143 : (INR j <= 3) => (fun given144 :
    (inhabited (I_H j) /\ binary_class (H j)) => (fun given145 :
    (margin_swappable D y (H j) m) => (fun given146 : (vc_at_most (H j) (INR
    (d j))) => (fun given147 : (1 <= INR (d j)) => (fun given148 : (INR (d j)
    <= INR m) => (let given149 := (let given151 := (let given153 := (let
    given155 := (let given157 := (let given159 := (let given161 := (let
    given163 := (let given165 := (by_truth) in (let given166 := (arithmetic_56
    m (d j) given147 given148 given138) in (by_both_of_and (0 <= INR (d j) *
    ln (INR m * exp 1 / INR (d j)) / INR m) True given166 given165))) in (let
    given164 := (arithmetic_55 m (d j) given138 given148 given147) in
    (by_both_of_and (0 < INR m * exp 1 / INR (d j)) (0 <= INR (d j) * ln (INR
    m * exp 1 / INR (d j)) / INR m /\ True) given164 given163))) in (let
    given162 := (arithmetic_54 m (d j) given147 given148 given138) in
    (by_both_of_and (INR (d j) <> 0) (0 < INR m * exp 1 / INR (d j) /\ 0 <=
    INR (d j) * ln (INR m * exp 1 / INR (d j)) / INR m /\ True) given162
    given161))) in (let given160 := (arithmetic_53) in (by_both_of_and (2 <>
    0) (INR (d j) <> 0 /\ 0 < INR m * exp 1 / INR (d j) /\ 0 <= INR (d j) * ln
    (INR m * exp 1 / INR (d j)) / INR m /\ True) given160 given159))) in (let
    given158 := (arithmetic_52 m (d j) delta given139 given140 given138
    given148 given147) in (by_both_of_and (0 <= ln (3 / delta) / INR m) (2 <>
    0 /\ INR (d j) <> 0 /\ 0 < INR m * exp 1 / INR (d j) /\ 0 <= INR (d j) *
    ln (INR m * exp 1 / INR (d j)) / INR m /\ True) given158 given157))) in
    (let given156 := (arithmetic_51 m (d j) given138 given148 given147) in
    (by_both_of_and (INR m <> 0) (0 <= ln (3 / delta) / INR m /\ 2 <> 0 /\ INR
    (d j) <> 0 /\ 0 < INR m * exp 1 / INR (d j) /\ 0 <= INR (d j) * ln (INR m
    * exp 1 / INR (d j)) / INR m /\ True) given156 given155))) in (let
    given154 := (arithmetic_50 delta given139 given140) in (by_both_of_and (0
    < 3 / delta) (INR m <> 0 /\ 0 <= ln (3 / delta) / INR m /\ 2 <> 0 /\ INR
    (d j) <> 0 /\ 0 < INR m * exp 1 / INR (d j) /\ 0 <= INR (d j) * ln (INR m
    * exp 1 / INR (d j)) / INR m /\ True) given154 given153))) in (let
    given152 := (arithmetic_44 delta given139 given140) in (by_both_of_and
    (delta <> 0) (0 < 3 / delta /\ INR m <> 0 /\ 0 <= ln (3 / delta) / INR m
    /\ 2 <> 0 /\ INR (d j) <> 0 /\ 0 < INR m * exp 1 / INR (d j) /\ 0 <= INR
    (d j) * ln (INR m * exp 1 / INR (d j)) / INR m /\ True) given152
    given151))) in (let given150 := (arithmetic_21) in (by_both_of_and (0 <=
    2) (delta <> 0 /\ 0 < 3 / delta /\ INR m <> 0 /\ 0 <= ln (3 / delta) / INR
    m /\ 2 <> 0 /\ INR (d j) <> 0 /\ 0 < INR m * exp 1 / INR (d j) /\ 0 <= INR
    (d j) * ln (INR m * exp 1 / INR (d j)) / INR m /\ True) given150
    given149))))))))))))).
Qed.

(** The value of its right-hand side. *)
Theorem enclosure :
  0.118098603451206
  <= 1 / 20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 + sqrt 2 * sqrt (ln (5000 * exp 1) / 5000)
  <= 0.118098603451207.
Proof.
  number 216%positive.
Qed.

Lemma arithmetic_60 :
  1 <= 50000.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_61 :
  INR (whole 50000) = 50000.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_62 :
  0 < 1 / 20.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_63 :
  1 / 20 < 1.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma fact_187 :
  forall (Z : Type) (I_H : nat -> Type) (j m : nat) (d : nat -> nat) (delta : R)
    (D : law Z) (H : forall (j : nat), I_H j -> Z -> R) (i : I_H j) (s :
    sample Z m) (y : Z -> R),
  (forall (j : nat), forall (i : I_H j), 1 <= INR j -> (INR j <= 3) ->
    (inhabited (I_H j) /\ binary_class (H j)) -> margin_swappable D y (H j) m
    -> vc_at_most (H j) (INR (d j)) -> 1 <= INR (d j) -> INR (d j) <= INR m ->
    risk D y ((H j) i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (3 /
    delta) / INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR
    (d j)) / INR m)) ->
  1 <= INR j ->
  (INR j <= 3) ->
  (inhabited (I_H j) /\ binary_class (H j)) ->
  margin_swappable D y (H j) m ->
  vc_at_most (H j) (INR (d j)) ->
  1 <= INR (d j) ->
  INR (d j) <= INR m ->
  risk D y ((H j) i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (3 / delta) /
    INR m) / 2 + sqrt 2 * sqrt (INR (d j) * ln (INR m * exp 1 / INR (d j)) /
    INR m).
Proof.
  intros Z I_H j m d delta D H i s y given188 given189 given190 given191
    given192 given193 given194 given195.
  exact (((((((((given188 j) i) given189) given190) given191) given192)
    given193) given194) given195).
Qed.

Lemma arithmetic_65 :
  3 / (1 / 20) = 60.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_66 :
  INR (whole 10) = 10.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_67 :
  forall (u_x1 : R),
  50000 * u_x1 / 10 = 5000 * u_x1.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_68 :
  forall (u_x1 : R),
  10 * u_x1 / 50000 = u_x1 / 5000.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_69 :
  1 <= 10.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma arithmetic_70 :
  10 <= 50000.
Proof.
  intros; open_assumptions.
  arithmetic.
Qed.

Lemma at_any_end :
  forall (Z : Type) (I_H : nat -> Type) (u_end : R) (D : law Z) (H : forall (j :
    nat), I_H j -> Z -> R) (y : Z -> R),
  sign_valued y ->
  1 / 20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 + sqrt 2 * sqrt (ln (5000 * exp 1)
    / 5000) <= u_end ->
  with_confidence (iid D (whole 50000)) (1 / 20) (fun (s : sample Z (whole
    50000)) => forall (j : nat) (i : I_H j), 1 <= INR j -> (INR j <= 3) ->
    (inhabited (I_H j) /\ binary_class (H j)) -> margin_swappable D y (H j)
    (whole 50000) -> vc_at_most (H j) 10 -> emp_risk y ((H j) i) s = 1 / 20 ->
    risk D y ((H j) i) <= u_end).
Proof.
  intros Z I_H u_end D H y given167 given168.
  exact (let given169 := (fun (s : sample Z (whole 50000)) => (fun given200 :
    (forall (j : nat), forall (i : I_H j), 1 <= INR j -> (INR j <= 3) ->
    (inhabited (I_H j) /\ binary_class (H j)) -> margin_swappable D y (H j)
    (whole 50000) -> vc_at_most (H j) 10 -> emp_risk y ((H j) i) s = 1 / 20 ->
    risk D y ((H j) i) <= 1 / 20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 + sqrt 2
    * sqrt (ln (5000 * exp 1) / 5000)) => (fun (j : nat) => (fun (i : I_H j)
    => (fun given201 : (1 <= INR j) => (fun given202 : (INR j <= 3) => (fun
    given203 : (inhabited (I_H j) /\ binary_class (H j)) => (fun given204 :
    (margin_swappable D y (H j) (whole 50000)) => (fun given205 : (vc_at_most
    (H j) 10) => (fun given206 : (emp_risk y ((H j) i) s = 1 / 20) => (let
    given207 := (by_at_most_itself (risk D y ((H j) i))) in (let given208 :=
    ((((((((given200 j) i) given201) given202) given203) given204) given205)
    given206) in (by_at_most_loosened (risk D y ((H j) i)) (risk D y ((H j)
    i)) (1 / 20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 + sqrt 2 * sqrt (ln (5000
    * exp 1) / 5000)) u_end given208 given207 given168))))))))))))) in (let
    given170 := (let given171 := (fun (s : sample Z (whole 50000)) => (fun
    given177 : (forall (j : nat), forall (i : I_H j), 1 <= INR j -> (INR j <=
    3) -> (inhabited (I_H j) /\ binary_class (H j)) -> margin_swappable D y (H
    j) (whole 50000) -> vc_at_most (H j) (INR (whole 10)) -> 1 <= INR (whole
    10) -> INR (whole 10) <= INR (whole 50000) -> risk D y ((H j) i) <=
    emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (3 / (1 / 20)) / INR (whole
    50000)) / 2 + sqrt 2 * sqrt (INR (whole 10) * ln (INR (whole 50000) * exp
    1 / INR (whole 10)) / INR (whole 50000))) => (fun (j : nat) => (fun (i :
    I_H j) => (fun given178 : (1 <= INR j) => (fun given179 : (INR j <= 3) =>
    (fun given180 : (inhabited (I_H j) /\ binary_class (H j)) => (fun given181
    : (margin_swappable D y (H j) (whole 50000)) => (fun given182 :
    (vc_at_most (H j) 10) => (fun given183 : (emp_risk y ((H j) i) s = 1 / 20)
    => (let given184 := (eq_ind 50000 (fun (u_x : R) => INR (whole 10) <= u_x)
    (eq_ind 10 (fun (u_x : R) => u_x <= 50000) (arithmetic_70) (INR (whole
    10)) (let given198 := (arithmetic_66) in (by_equal_reversed R (INR (whole
    10)) 10 given198))) (INR (whole 50000)) (let given199 := (arithmetic_61)
    in (by_equal_reversed R (INR (whole 50000)) 50000 given199))) in (let
    given185 := (eq_ind 10 (fun (u_x : R) => 1 <= u_x) (arithmetic_69) (INR
    (whole 10)) (let given197 := (arithmetic_66) in (by_equal_reversed R (INR
    (whole 10)) 10 given197))) in (let given186 := (eq_ind 10 (fun (u_x : R)
    => vc_at_most (H j) u_x) given182 (INR (whole 10)) (let given196 :=
    (arithmetic_66) in (by_equal_reversed R (INR (whole 10)) 10 given196))) in
    (eq_ind (10 * ln (5000 * exp 1) / 50000) (fun (u_x : R) => risk D y ((H j)
    i) <= 1 / 20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 + sqrt 2 * sqrt u_x)
    (eq_ind (50000 * exp 1 / 10) (fun (u_x : R) => risk D y ((H j) i) <= 1 /
    20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 + sqrt 2 * sqrt (10 * ln u_x /
    50000)) (eq_ind (INR (whole 10)) (fun (u_x : R) => risk D y ((H j) i) <= 1
    / 20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 + sqrt 2 * sqrt (u_x * ln (50000
    * exp 1 / u_x) / 50000)) (eq_ind (INR (whole 50000)) (fun (u_x : R) =>
    risk D y ((H j) i) <= 1 / 20 + sqrt 2 * sqrt (ln 60 / u_x) / 2 + sqrt 2 *
    sqrt (INR (whole 10) * ln (u_x * exp 1 / INR (whole 10)) / u_x)) (eq_ind
    (3 / (1 / 20)) (fun (u_x : R) => risk D y ((H j) i) <= 1 / 20 + sqrt 2 *
    sqrt (ln u_x / INR (whole 50000)) / 2 + sqrt 2 * sqrt (INR (whole 10) * ln
    (INR (whole 50000) * exp 1 / INR (whole 10)) / INR (whole 50000))) (eq_ind
    (emp_risk y ((H j) i) s) (fun (u_x : R) => risk D y ((H j) i) <= u_x +
    sqrt 2 * sqrt (ln (3 / (1 / 20)) / INR (whole 50000)) / 2 + sqrt 2 * sqrt
    (INR (whole 10) * ln (INR (whole 50000) * exp 1 / INR (whole 10)) / INR
    (whole 50000))) (fact_187 Z I_H j (whole 50000) (fun (j : nat) => whole
    10) (1 / 20) D H i s y given177 given178 given179 given180 given181
    given186 given185 given184) (1 / 20) given183) 60 (arithmetic_65)) 50000
    (arithmetic_61)) 10 (arithmetic_66)) (5000 * exp 1) (arithmetic_67 (exp
    1))) (ln (5000 * exp 1) / 5000) (arithmetic_68 (ln (5000 * exp
    1))))))))))))))))) in (let given172 := (let given173 := (arithmetic_63) in
    (let given174 := (arithmetic_62) in (let given175 := (eq_ind 50000 (fun
    (u_x : R) => 1 <= u_x) (arithmetic_60) (INR (whole 50000)) (let given176
    := (arithmetic_61) in (by_equal_reversed R (INR (whole 50000)) 50000
    given176))) in (derived Z I_H (whole 50000) (fun (j : nat) => whole 10) (1
    / 20) D H y given167 given175 given174 given173)))) in
    (by_likely_consequence (sample Z (whole 50000)) (1 / 20) (fun (s : sample
    Z (whole 50000)) => forall (j : nat), forall (i : I_H j), 1 <= INR j ->
    (INR j <= 3) -> (inhabited (I_H j) /\ binary_class (H j)) ->
    margin_swappable D y (H j) (whole 50000) -> vc_at_most (H j) (INR (whole
    10)) -> 1 <= INR (whole 10) -> INR (whole 10) <= INR (whole 50000) -> risk
    D y ((H j) i) <= emp_risk y ((H j) i) s + sqrt 2 * sqrt (ln (3 / (1 / 20))
    / INR (whole 50000)) / 2 + sqrt 2 * sqrt (INR (whole 10) * ln (INR (whole
    50000) * exp 1 / INR (whole 10)) / INR (whole 50000))) (fun (s : sample Z
    (whole 50000)) => forall (j : nat), forall (i : I_H j), 1 <= INR j -> (INR
    j <= 3) -> (inhabited (I_H j) /\ binary_class (H j)) -> margin_swappable D
    y (H j) (whole 50000) -> vc_at_most (H j) 10 -> emp_risk y ((H j) i) s = 1
    / 20 -> risk D y ((H j) i) <= 1 / 20 + sqrt 2 * sqrt (ln 60 / 50000) / 2 +
    sqrt 2 * sqrt (ln (5000 * exp 1) / 5000)) (iid D (whole 50000)) given172
    given171))) in (by_likely_consequence (sample Z (whole 50000)) (1 / 20)
    (fun (s : sample Z (whole 50000)) => forall (j : nat), forall (i : I_H j),
    1 <= INR j -> (INR j <= 3) -> (inhabited (I_H j) /\ binary_class (H j)) ->
    margin_swappable D y (H j) (whole 50000) -> vc_at_most (H j) 10 ->
    emp_risk y ((H j) i) s = 1 / 20 -> risk D y ((H j) i) <= 1 / 20 + sqrt 2 *
    sqrt (ln 60 / 50000) / 2 + sqrt 2 * sqrt (ln (5000 * exp 1) / 5000)) (fun
    (s : sample Z (whole 50000)) => forall (j : nat), forall (i : I_H j), 1 <=
    INR j -> (INR j <= 3) -> (inhabited (I_H j) /\ binary_class (H j)) ->
    margin_swappable D y (H j) (whole 50000) -> vc_at_most (H j) 10 ->
    emp_risk y ((H j) i) s = 1 / 20 -> risk D y ((H j) i) <= u_end) (iid D
    (whole 50000)) given170 given169))).
Qed.

(** The bound at these values. *)
Theorem instance :
  forall (Z : Type) (I_H : nat -> Type) (D : law Z) (H : forall (j : nat), I_H j
    -> Z -> R) (y : Z -> R),
  sign_valued y ->
  with_confidence (iid D (whole 50000)) (1 / 20) (fun (s : sample Z (whole
    50000)) => forall (j : nat) (i : I_H j), 1 <= INR j -> (INR j <= 3) ->
    (inhabited (I_H j) /\ binary_class (H j)) -> margin_swappable D y (H j)
    (whole 50000) -> vc_at_most (H j) 10 -> emp_risk y ((H j) i) s = 1 / 20 ->
    risk D y ((H j) i) <= 0.118098603451207).
Proof.
  intros Z I_H D H y given1.
  exact (at_any_end Z I_H 0.118098603451207 D H y given1 (proj2 enclosure)).
Qed.

(** The assumptions can hold together. *)
Theorem nonvacuous :
  exists (Z : Type) (I_H : (nat -> Type)) (j : nat) (D : law Z) (H : (forall (j
    : nat), I_H j -> Z -> R)) (y : (Z -> R)), sign_valued y /\ 1 <= INR j /\
    (INR j <= 3) /\ (inhabited (I_H j) /\ binary_class (H j)) /\
    margin_swappable D y (H j) (whole 50000) /\ vc_at_most (H j) 10 /\ True.
Proof.
  exists (space).
  exists (fun _ : nat => unit).
  exists (whole 1).
  exists (two_points).
  exists (fun _ : nat => flat unit 1).
  exists (fun _ : space => 1).
  instance.
Qed.
