(** * Every probability measure is a law

    The bounded functions that lie above a measurable one of non-negative
    integral form a cone. Any law that respects it agrees with the integral on
    all bounded measurable functions, so [Pr] of an event is its measure.

    On measurable functions such a law obeys the two rules that a law may lack:
    Fubini's theorem, and continuity under monotone or dominated limits. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum.
From mathcomp Require Import boolp classical_sets reals ereal Rstruct.
From mathcomp Require Import topology normedtype numfun.
From mathcomp Require Import measure lebesgue_measure lebesgue_integral.
From Symbounds Require Export MeasureExtension MeasureFunctions.
Set Bullet Behavior "Strict Subproofs".

Local Notation extended f := (fun z => ((f z : reals)%:E)%E).
Local Notation "'lebesgue' mu f" :=
  (lebesgue_integral.integral mu setT (extended f))
  (at level 10, mu at level 9, f at level 9).

Lemma extended_le (a b : R) : a <= b <-> ((a : reals)%:E <= (b : reals)%:E)%E.
Proof. rewrite lee_fin. by split=> /RleP. Qed.

Section Integral.
Context {d} {Z : measurableType d} (mu : probability Z).
Implicit Types (f g : Z -> R) (A : Z -> Prop).

Lemma measurable_extended f :
  measurable_real f -> measurable_fun setT (extended f).
Proof. by move/EFin_measurable_fun. Qed.

Lemma lebesgue_const c : lebesgue mu (fun _ : Z => c) = (c : reals)%:E.
Proof.
  by rewrite (integral_cst mu measurableT (c : reals)%:E) total_mass mule1.
Qed.

Lemma bounded_integrable f :
  measurable_real f -> bounded f -> mu.-integrable setT (extended f).
Proof.
  move=> /measurable_extended measurable_f [M range].
  apply: (le_integrable measurableT (g := fun _ => (M : reals)%:E)) => //.
  - move=> z _. apply/extended_le. change (Rabs (f z) <= Rabs M).
    move: (range z). split_Rabs; lra.
  - apply: integrable_of_finite; first exact: measurable_fun_cst.
    by rewrite /= (lebesgue_const (Rabs M)) ltey.
Qed.

Lemma integral_finite f :
  measurable_real f -> bounded f -> lebesgue mu f = (integral mu f : reals)%:E.
Proof.
  move=> ? ?. rewrite fineK //.
  exact/integral_fune_fin_num/bounded_integrable.
Qed.

Lemma prob_finite A : measurable_event A -> mu A = (prob mu A : reals)%:E.
Proof.
  move=> event. rewrite fineK // ge0_fin_numE //.
  apply: (order.Order.POrderTheory.le_lt_trans (y := mu setT)).
  - by apply: le_measure; rewrite ?inE.
  - by rewrite total_mass ltey.
Qed.

Lemma integral_const c : integral mu (fun _ => c) = c.
Proof. by rewrite /integral lebesgue_const. Qed.

Lemma integral_nonneg f : (forall z, 0 <= f z) -> 0 <= integral mu f.
Proof.
  move=> nonneg. apply/RleP/fine_ge0/integral_ge0 => z _.
  exact/extended_le/nonneg.
Qed.

Lemma integral_combine a b f g :
  measurable_real f -> bounded f -> measurable_real g -> bounded g ->
  integral mu (fun z => a * f z + b * g z)
  = a * integral mu f + b * integral mu g.
Proof.
  move=> mf bf mg bg. have integrable_f := bounded_integrable f mf bf.
  have integrable_g := bounded_integrable g mg bg.
  rewrite {1}/integral.
  rewrite (integralD measurableT (integrable_scaled mu a _ integrable_f)
             (integrable_scaled mu b _ integrable_g)).
  by rewrite !integralM // !integral_finite.
Qed.

Lemma integral_affine a b f : measurable_real f -> bounded f ->
  integral mu (fun z => a * f z + b) = a * integral mu f + b.
Proof.
  move=> ? ?. rewrite -[in LHS](Rmult_1_r b) integral_combine; try regular.
  rewrite integral_const. ring.
Qed.

Definition above_nonneg_integral h :=
  exists f, measurable_real f /\ bounded f /\ 0 <= integral mu f /\
    forall z, f z <= h z.

Lemma cone_of_integral : cone above_nonneg_integral.
Proof.
  split.
  - exists (fun _ => 0). rewrite integral_const. repeat split; intros; regular.
  - move=> a b u v h ? ? [f [? [? [? under_u]]]] [g [? [? [? under_v]]]] below.
    exists (fun z => a * f z + b * g z). rewrite integral_combine //.
    repeat split; [regular | regular | nra |].
    move=> z. move: (below z) (under_u z) (under_v z). nra.
  - move=> c [f [? [? [? below]]]].
    suff: 0 <= integral mu (fun z => -1 * f z + c)
      by rewrite integral_affine //; lra.
    apply: integral_nonneg => z. move: (below z). lra.
Qed.

Theorem measure_has_law : exists D : law Z, represents mu D.
Proof.
  have [D respects] := law_of_cone _ cone_of_integral. exists D => f ? ?.
  have side a : 0 <= a * D f + - a * integral mu f.
  { rewrite -expect_affine //. apply: respects; first boundedness.
    exists (fun z => a * f z + - a * integral mu f). rewrite integral_affine //.
    repeat split; intros; regular. }
  move: (side 1) (side (-1)). lra.
Qed.

(** Adding a constant makes a bounded function non-negative. *)
Lemma represents_of_nonneg (D : law Z) :
  (forall f, measurable_real f -> bounded f -> (forall z, 0 <= f z) ->
     lebesgue mu f = (D f : reals)%:E) ->
  represents mu D.
Proof.
  move=> agree f ? bounded_f. have [M range] := bounded_f.
  suff: integral mu (fun z => 1 * f z + M) = D (fun z => 1 * f z + M)
    by rewrite integral_affine // expect_affine //; lra.
  rewrite /integral (agree (fun z => 1 * f z + M)) //; try regular.
  move=> z. move: (range z). lra.
Qed.

Context (D : law Z) (law_D : represents mu D).

Lemma lebesgue_expect f :
  measurable_real f -> bounded f -> lebesgue mu f = (D f : reals)%:E.
Proof. move=> ? ?. by rewrite law_D // integral_finite. Qed.

Theorem Pr_is_measure A : measurable_event A -> Pr D A = prob mu A.
Proof.
  move=> event. rewrite /Pr law_D; try regular.
  rewrite /prob -[in RHS](setIT A) -integral_indic //. congr fine.
  apply: eq_integral => z _. rewrite indicE.
  have [yes | no] := classic (A z).
  - by rewrite indicator_true // mem_set.
  - by rewrite indicator_false // memNset.
Qed.

Lemma Pr_increasing_le (A : nat -> Z -> Prop) delta :
  (forall n, measurable_event (A n)) -> (forall n z, A n z -> A (S n) z) ->
  (forall n, Pr D (A n) <= delta) -> Pr D (fun z => exists n, A n z) <= delta.
Proof.
  move=> events increasing small. have union := event_exists A events.
  rewrite Pr_is_measure //. apply/extended_le. rewrite -prob_finite //.
  have -> : (fun z => exists n, A n z) = (\bigcup_n A n)%classic.
  { apply/predeqP => z. by split=> [[n] | [n _]]; exists n. }
  have limit : (mu \o A @ \oo --> mu (\bigcup_n A n))%classic.
  { apply: nondecreasing_cvg_mu => //; first exact: bigcupT_measurable.
    apply/sequences.nondecreasing_seqP => n. exact/subsetPset/increasing. }
  rewrite -(cvg_lim _ limit) //. apply: lime_le; first exact: cvgP limit.
  apply: nearW => n. rewrite /= prob_finite //. apply/extended_le.
  by rewrite -Pr_is_measure.
Qed.
End Integral.

(** ** Dominated convergence *)

Lemma limit_iff (u : nat -> R) l :
  Un_cv u l <-> ((u : nat -> reals^o) @ \oo --> (l : reals^o))%classic.
Proof.
  split=> [limit | /cvgrPdist_lt limit eta /RltP /limit [N _ near]].
  - apply/cvgrPdist_lt => eta /RltP /limit [N near].
    exists N => // n /leP /near. rewrite R_dist_sym. by move/RltP.
  - exists N => n /leP /near /RltP. by rewrite R_dist_sym.
Qed.

Lemma dominated_limit {d} {Z : measurableType d} (mu : probability Z)
    (F : nat -> Z -> R) (f g : Z -> R) c :
  measurable_class F -> measurable_real f -> integrable mu g ->
  (forall n z, Rabs (F n z) <= c * Rabs (g z)) ->
  (forall z, Un_cv (fun n => F n z) (f z)) ->
  Un_cv (fun n => integral mu (F n)) (integral mu f).
Proof.
  move=> each measurable_f integrable_g dominated limit.
  have [| | finite _ converges] := @dominated_convergence _ _ _ mu _
    measurableT (fun n => extended (F n)) (extended f) _
    (fun n => measurable_extended _ (each n))
    (measurable_extended _ measurable_f) _
    (integrable_scaled mu c _ (integrable_absolute mu _ integrable_g)).
  - apply: aeW => z _. apply: cvg_EFin; first exact: nearW.
    exact/limit_iff/limit.
  - apply: aeW => z n _. exact/extended_le/dominated.
  - rewrite -(fineK (integral_fune_fin_num measurableT finite)) in converges.
    apply/limit_iff. exact: fine_cvg converges.
Qed.

(** ** Points, images and pairs *)

Lemma point_represents {d} {Z : measurableType d} (z : Z) :
  represents (point_mass z) (point z).
Proof.
  move=> f /measurable_extended ? _.
  by rewrite /integral integral_at_point.
Qed.

Section Pairs.
Context {d d'} {X : measurableType d} {Y : measurableType d'}.
Context (mu : probability X) (nu : probability Y).

Lemma image_represents (D : law X) (h : X -> Y) (map : measurable_map h) :
  represents mu D ->
  represents (image_measure mu map) (bind D (fun x => point (h x))).
Proof.
  move=> law_D. apply: represents_of_nonneg => f measurable_f ? nonneg /=.
  rewrite integral_over_image.
  - apply: (lebesgue_expect mu D law_D (fun x => f (h x))); regular.
  - exact: measurable_extended.
  - move=> y. exact/extended_le.
Qed.

Context (D : law X) (K : law Y).

Lemma measurable_expect (F : X -> Y -> R) :
  represents nu K -> jointly_measurable F -> bounded_class F ->
  measurable_real (fun x => K (F x)).
Proof.
  move=> law_K joint bounded_F. have [M range] := bounded_F.
  apply: (measurable_ext _ (fun x => K (fun y => F x y + M) - M)).
  { move=> x. rewrite expect_add ?expect_const; try boundedness. lra. }
  apply: measurable_add; last regular. apply/EFin_measurable_fun.
  pose G (p : X * Y) := F (fst p) (snd p) + M.
  apply: eq_measurable_fun (measurable_inner_integral
    (probability_sigma_finite nu) (extended G) _ _).
  - move=> x _. apply: (lebesgue_expect nu K law_K (fun y => F x y + M));
      regular.
  - apply: measurable_extended. rewrite /G. regular.
  - move=> [x y]. apply/extended_le. move: (range x y). rewrite /G /=.
    change (- M <= F x y <= M -> 0 <= F x y + M). lra.
Qed.

Lemma lebesgue_iterated (F : X -> Y -> R) :
  represents mu D -> represents nu K ->
  jointly_measurable F -> bounded_class F ->
  (\int[mu]_x \int[nu]_y (F x y : reals)%:E)%E
  = (D (fun x => K (F x)) : reals)%:E.
Proof.
  move=> law_D law_K joint bounded_F.
  rewrite -(lebesgue_expect mu); [| by [] | exact: measurable_expect | regular].
  apply: eq_integral => x _. apply: lebesgue_expect; regular.
Qed.
End Pairs.

Section Fubini.
Context {d d'} {X : measurableType d} {Y : measurableType d'}.
Context {mu : probability X} {nu : probability Y} {D : law X} {K : law Y}.
Hypotheses (law_D : represents mu D) (law_K : represents nu K).

Lemma pair_represents :
  represents (pair_measure mu nu)
    (bind D (fun x => bind K (fun y => point (x, y)))).
Proof.
  apply: represents_of_nonneg => f measurable_f ? nonneg /=.
  rewrite (tonelli _ _ _ _ _ (probability_sigma_finite mu)).
  - apply: (lebesgue_iterated mu nu D K (fun x y => f (x, y))); regular.
  - exact: measurable_extended.
  - move=> p. exact/extended_le.
Qed.

Lemma reversed_pair_represents :
  represents (pair_measure mu nu)
    (bind K (fun y => bind D (fun x => point (x, y)))).
Proof.
  apply: represents_of_nonneg => f measurable_f ? nonneg /=.
  rewrite (tonelli_reversed _ _ _ _ _ (probability_sigma_finite mu)).
  - apply: (lebesgue_iterated nu mu K D (fun y x => f (x, y))); regular.
  - exact: measurable_extended.
  - move=> p. exact/extended_le.
Qed.

Theorem measures_commute (F : X -> Y -> R) :
  jointly_measurable F -> bounded_class F ->
  D (fun x => K (fun y => F x y)) = K (fun y => D (fun x => F x y)).
Proof.
  move=> joint bounded_F.
  have bounded_pairs : bounded (fun p => F (fst p) (snd p)) by boundedness.
  exact: etrans (pair_represents _ joint bounded_pairs)
                (esym (reversed_pair_represents _ joint bounded_pairs)).
Qed.
End Fubini.
