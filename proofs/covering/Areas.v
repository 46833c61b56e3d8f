(** * Bounding an area by a primitive

    If [G] gains at least each rectangle under [g], its gain bounds each lower
    sum. By the mean value theorem, a primitive of a non-increasing [g] does
    that. It needs no value at the lower end, only a lower bound. *)

From Symbounds Require Export DefinitionsClasses UnboundedMeans.

Lemma area_of_primitive g G a b : a <= b ->
  (forall u v, a <= u -> u <= v -> v <= b ->
     G u <= G v /\ (v - u) * g v <= G v - G u) ->
  area_at_most g a b (G b - G a).
Proof.
  intros ordered gains u n top bottom falls.
  assert (under : forall k, u k <= u O).
  { induction k; [lra | now rewrite falls]. }
  enough (sum_below n (fun k => (u k - u (S k)) * g (u k))
          <= G (u O) - G (u n)).
  { specialize (under n). destruct (gains a (u n)), (gains (u O) b); lra. }
  induction n as [| n IH]; cbn; [lra |]. generalize (falls n) (under n). intros.
  destruct (gains (u (S n)) (u n)); lra.
Qed.

Lemma area_of_derivative g G a b low : a < b ->
  (forall u, a < u <= b -> derivable_pt_lim G u (g u)) ->
  (forall u v, a < u -> u <= v -> v <= b -> 0 <= g v <= g u) ->
  (forall u, a < u <= b -> low <= G u) ->
  area_at_most g a b (G b - low).
Proof.
  intros ordered primitive falls above.
  assert (gains : forall u v, a < u -> u <= v -> v <= b ->
                    0 <= (v - u) * g v <= G v - G u).
  { intros u v ? [less | <-] ?; [| lra].
    destruct (MVT_cor2 G g u v less) as (c & -> & ?);
      [intros; apply primitive; lra |].
    destruct (falls c v); nra. }
  set (G' u := if Rle_dec u a then low else G u).
  replace (G b - low) with (G' b - G' a)
    by (unfold G'; do 2 destruct Rle_dec; lra).
  apply area_of_primitive; [lra |]. intros u v ? ? ?. unfold G'.
  destruct (Rle_dec u a), (Rle_dec v a); try lra.
  - replace v with u; lra.
  - split; [apply above; lra |].
    enough (0 <= G v - low - (v + - u) * g v) by lra.
    eapply (le_at_limit (fun x => G v - low - (v + x) * g v) 0 (- v));
      [differentiate | lra |].
    intros x ?. generalize (gains (- x) v) (above (- x)). lra.
  - specialize (gains u v). lra.
Qed.
