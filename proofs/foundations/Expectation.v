(** * Expectations and probabilities

    The two rules of a [law] give the usual ones: an expectation is linear and
    monotone on bounded functions, and fixes constants. Probability is then
    monotone and finitely subadditive, and Markov's inequality holds. Sums and
    means over an independent sample have the expected expectations. *)

From Symbounds Require Export Boundedness.

Section Rules.
Context {Z : Type} (D : law Z).
Implicit Types (f g : Z -> R) (A B : Z -> Prop).

Lemma expect_ext f g : (forall z, f z = g z) -> D f = D g.
Proof. intros same. f_equal. now extensionality z. Qed.

Lemma expect_const c : D (fun _ => c) = c.
Proof.
  enough (c <= D (fun _ => c) <= c) by lra. apply expect_between. intros. lra.
Qed.

Lemma law_inhabited : inhabited Z.
Proof.
  apply NNPP. intros empty. enough (1 <= D (fun _ => 0) <= 0) by lra.
  apply expect_between. intros z. now destruct empty.
Qed.

Lemma expect_add f g :
  bounded f -> bounded g -> D (fun z => f z + g z) = D f + D g.
Proof.
  intros. rewrite <- (Rmult_1_l (D f)), <- expect_linear by easy.
  apply expect_ext. intros. ring.
Qed.

Lemma expect_affine c d f : bounded f -> D (fun z => c * f z + d) = c * D f + d.
Proof. intros. now rewrite expect_linear, expect_const by boundedness. Qed.

Lemma expect_scale c f : bounded f -> D (fun z => c * f z) = c * D f.
Proof.
  intros. rewrite <- (Rplus_0_r (c * D f)), <- expect_affine by easy.
  apply expect_ext. intros. ring.
Qed.

Lemma expect_div c f : bounded f -> D (fun z => f z / c) = D f / c.
Proof.
  intros. unfold Rdiv. rewrite Rmult_comm, <- expect_scale by easy.
  apply expect_ext. intros. ring.
Qed.

Lemma expect_opp f : bounded f -> D (fun z => - f z) = - D f.
Proof.
  intros. replace (- D f) with (-1 * D f) by ring.
  rewrite <- expect_scale by easy. apply expect_ext. intros. ring.
Qed.

Lemma expect_sub f g :
  bounded f -> bounded g -> D (fun z => f z - g z) = D f - D g.
Proof.
  intros. unfold Rminus. now rewrite expect_add, expect_opp by boundedness.
Qed.

Lemma expect_le f c : bounded f -> (forall z, f z <= c) -> D f <= c.
Proof.
  intros [M range] below. apply (expect_between _ D f (- M) c).
  intros z. split; [apply range | apply below].
Qed.

Lemma le_expect f c : bounded f -> (forall z, c <= f z) -> c <= D f.
Proof.
  intros [M range] above. apply (expect_between _ D f c M).
  intros z. split; [apply above | apply range].
Qed.

Lemma expect_mono f g :
  bounded f -> bounded g -> (forall z, f z <= g z) -> D f <= D g.
Proof.
  intros bounded_f bounded_g below. enough (D f - D g <= 0) by lra.
  rewrite <- expect_sub by easy. apply expect_le; [boundedness |].
  intros z. specialize (below z). lra.
Qed.

(** Jensen's inequality for the exponential, by its tangent at the mean. *)
Lemma exp_expect_le f : bounded f -> exp (D f) <= D (fun z => exp (f z)).
Proof.
  intros bounded_f.
  transitivity (D (fun z => exp (D f) * f z + exp (D f) * (1 - D f))).
  - rewrite expect_affine by easy. lra.
  - apply expect_mono; try boundedness. intros z.
    pose proof (exp_above_tangent (D f) (f z)). lra.
Qed.

(** ** Probability *)

Lemma Pr_range A : 0 <= Pr D A <= 1.
Proof. apply expect_between. intros z. apply indicator_range. Qed.

Lemma Pr_mono A B : (forall z, A z -> B z) -> Pr D A <= Pr D B.
Proof.
  intros implies. apply expect_mono; try boundedness.
  intros z. apply indicator_mono, implies.
Qed.

Lemma Pr_ext A B : (forall z, A z <-> B z) -> Pr D A = Pr D B.
Proof. intros same. apply Rle_antisym; apply Pr_mono, same. Qed.

Lemma Pr_impossible A : (forall z, ~ A z) -> Pr D A = 0.
Proof.
  intros never. rewrite <- (expect_const 0). apply expect_ext.
  auto using indicator_false.
Qed.

Lemma Pr_not A : Pr D (fun z => ~ A z) = 1 - Pr D A.
Proof.
  unfold Pr. rewrite <- (expect_const 1), <- expect_sub by boundedness.
  apply expect_ext. intros z. unfold indicator.
  destruct (decide (~ A z)), (decide (A z)); (lra || tauto).
Qed.

Lemma Pr_or_le A B : Pr D (fun z => A z \/ B z) <= Pr D A + Pr D B.
Proof.
  unfold Pr. rewrite <- expect_add by boundedness.
  apply expect_mono; try boundedness. intros z. unfold indicator.
  destruct (decide (_ \/ _)), (decide (A z)), (decide (B z)); (lra || tauto).
Qed.

(** Markov's inequality. *)
Lemma Pr_le_expect A f : bounded f ->
  (forall z, 0 <= f z) -> (forall z, A z -> 1 <= f z) -> Pr D A <= D f.
Proof.
  intros. apply expect_mono; try boundedness. auto using indicator_le.
Qed.

(** Chernoff's method: Markov's inequality for an exponential. *)
Lemma Pr_ge_le_exp f t epsilon : bounded f -> 0 <= t ->
  Pr D (fun z => f z >= epsilon)
  <= exp (- (t * epsilon)) * D (fun z => exp (t * f z)).
Proof.
  intros bounded_f t_nonneg. rewrite <- expect_scale by boundedness.
  apply Pr_le_expect; [boundedness | |]; intros z; rewrite <- exp_plus.
  - apply exp_nonneg.
  - intros large. rewrite <- exp_0. apply exp_le. nra.
Qed.

(** ** Statements that hold with confidence *)

Lemma with_confidence_iff delta A :
  with_confidence D delta A <-> Pr D (fun z => ~ A z) <= delta.
Proof. unfold with_confidence. rewrite Pr_not. lra. Qed.

Lemma with_confidence_of_tail delta A B :
  Pr D B <= delta -> (forall z, ~ B z -> A z) -> with_confidence D delta A.
Proof.
  intros tail implies. pose proof (Pr_mono _ _ implies) as likely.
  rewrite Pr_not in likely. unfold with_confidence. lra.
Qed.

Lemma with_confidence_sure delta A :
  0 <= delta -> (forall z, A z) -> with_confidence D delta A.
Proof. intros. apply with_confidence_iff. rewrite Pr_impossible; auto. Qed.

Lemma with_confidence_mono delta A B :
  with_confidence D delta A -> (forall z, A z -> B z) ->
  with_confidence D delta B.
Proof.
  unfold with_confidence. intros likely implies.
  pose proof (Pr_mono A B implies). lra.
Qed.

Lemma with_confidence_le delta delta' A :
  with_confidence D delta A -> delta <= delta' -> with_confidence D delta' A.
Proof. unfold with_confidence. lra. Qed.

(** Two statements hold together at the sum of their failure probabilities. *)
Lemma with_confidence_and delta delta' A B :
  with_confidence D delta A -> with_confidence D delta' B ->
  with_confidence D (delta + delta') (fun z => A z /\ B z).
Proof.
  rewrite 2 with_confidence_iff. intros rare_A rare_B.
  apply with_confidence_of_tail with (fun z => ~ A z \/ ~ B z).
  - pose proof (Pr_or_le (fun z => ~ A z) (fun z => ~ B z)). lra.
  - intros z. tauto.
Qed.

Lemma with_confidence_halves delta A B (C : Z -> Prop) :
  with_confidence D (delta / 2) A -> with_confidence D (delta / 2) B ->
  (forall z, A z -> B z -> C z) -> with_confidence D delta C.
Proof.
  intros likely_A likely_B implies.
  replace delta with (delta / 2 + delta / 2) by lra.
  apply (with_confidence_mono _ _ _ (with_confidence_and _ _ _ _
    likely_A likely_B)).
  intros z [a b]. auto.
Qed.
End Rules.

(** ** Independent samples *)

Lemma independent_S {Z} (laws : nat -> law Z) m f :
  independent laws (S m) f
  = laws m (fun z => independent laws m (fun s => f (z ::: s))).
Proof. reflexivity. Qed.

Lemma iid_S {Z} (D : law Z) m f :
  iid D (S m) f = D (fun z => iid D m (fun s => f (z ::: s))).
Proof. reflexivity. Qed.

Lemma signs_S m f :
  signs (S m) f = (signs m (fun sigma => f (true ::: sigma))
                   + signs m (fun sigma => f (false ::: sigma))) / 2.
Proof. reflexivity. Qed.

Section Totals.
Context {Z : Type}.
Implicit Types f g : Z -> R.

Lemma total_mono f g {m} (s : sample Z m) :
  (forall z, member z s -> f z <= g z) -> total f s <= total g s.
Proof.
  induction s; cbn; intros below; [lra | apply Rplus_le_compat; auto].
Qed.

Lemma total_ext f g {m} (s : sample Z m) :
  (forall z, member z s -> f z = g z) -> total f s = total g s.
Proof. induction s; cbn; intros same; [| f_equal]; auto. Qed.

Lemma total_const c {m} (s : sample Z m) : total (fun _ => c) s = INR m * c.
Proof. induction s; rewrite ?S_INR; cbn; lra. Qed.

Lemma total_add f g {m} (s : sample Z m) :
  total (fun z => f z + g z) s = total f s + total g s.
Proof. induction s; cbn; lra. Qed.

Lemma total_scale c f {m} (s : sample Z m) :
  total (fun z => c * f z) s = c * total f s.
Proof. induction s as [| k z s IH]; cbn; rewrite ?IH; ring. Qed.

Lemma total_opp f {m} (s : sample Z m) : total (fun z => - f z) s = - total f s.
Proof. induction s; cbn; lra. Qed.

Lemma total_nonneg f {m} (s : sample Z m) :
  (forall z, 0 <= f z) -> 0 <= total f s.
Proof.
  intros nonneg. rewrite <- (Rmult_0_r (INR m)), <- (total_const 0 s).
  now apply total_mono.
Qed.

Lemma mean_mono f g {m} (s : sample Z m) :
  (forall z, f z <= g z) -> mean f s <= mean g s.
Proof. intros below. now apply div_INR_le, total_mono. Qed.

Lemma mean_const c {m} (s : sample Z m) : 1 <= INR m -> mean (fun _ => c) s = c.
Proof. intros. unfold mean. rewrite total_const. field. lra. Qed.

Lemma mean_opp f {m} (s : sample Z m) : mean (fun z => - f z) s = - mean f s.
Proof. unfold mean. rewrite total_opp. lra. Qed.

Lemma mean_between f a b {m} (s : sample Z m) :
  1 <= INR m -> in_range f a b -> a <= mean f s <= b.
Proof.
  intros size range. rewrite <- (mean_const a s), <- (mean_const b s) by easy.
  split; apply mean_mono, range.
Qed.

Lemma expect_total (D : law Z) g m :
  bounded g -> iid D m (fun s => total g s) = INR m * D g.
Proof.
  intros bounded_g. induction m as [| m IH]; [cbn; ring |].
  rewrite iid_S, S_INR. cbn [total].
  rewrite (expect_ext D _ (fun z => g z + INR m * D g)).
  - rewrite expect_add, expect_const by boundedness. ring.
  - intros z. now rewrite expect_add, expect_const, <- IH by boundedness.
Qed.

Lemma expect_mean (D : law Z) g m :
  bounded g -> 1 <= INR m -> iid D m (fun s => mean g s) = D g.
Proof.
  intros. unfold mean. rewrite expect_div, expect_total by boundedness.
  field. lra.
Qed.
End Totals.
